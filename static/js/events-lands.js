// Once all of a game's lands but one are typed, that one is offered: what is left of the start.

export const isOffered = (input) => input.classList.contains("offered");

// Gives whether the lands add up to more than the game began with.
export function offerLand(inputs) {
  const open = inputs.filter((input) => isOffered(input) || input.value === "");
  for (const input of open) {
    input.value = "";
    input.classList.remove("offered");
  }
  const totals = JSON.parse(document.getElementById("total-land").textContent);
  const left = totals[inputs.length] - inputs.reduce((sum, input) => sum + Number(input.value), 0);
  if (open.length === 1 && left >= 0) {
    open[0].value = left;
    open[0].classList.add("offered");
  }
  return left < 0;
}

// Calls `offer` as the boxes are filled in. Typing replaces an offered land.
export function keepOffering(inputs, offer) {
  for (const input of inputs) {
    input.addEventListener("input", () => {
      input.classList.remove("offered");
      if (input.value !== "") offer();
    });
    input.addEventListener("focus", () => isOffered(input) && input.select());
  }
  // On a slow connection, a land may have been typed before this script arrived.
  offer();
}
