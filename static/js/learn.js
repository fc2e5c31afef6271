// The paw prints for lessons read and puzzles solved. They stay in this browser.

const KEY = "vuk-paws";

function paws() {
  try {
    return new Set(JSON.parse(localStorage.getItem(KEY)));
  } catch {
    return new Set();
  }
}

function keep(earned) {
  try {
    localStorage.setItem(KEY, JSON.stringify([...earned]));
  } catch {
    // A browser that keeps nothing can still learn.
  }
}

function showPaws() {
  const earned = paws();
  for (const link of document.querySelectorAll("[data-paw]")) {
    link.querySelector(".paw").hidden = !earned.has(link.dataset.paw);
  }
  if (wipe) wipe.hidden = !earned.size;
}

const wipe = document.querySelector("[data-wipe-paws]");
const earned = document.querySelector("[data-earns-paw]")?.dataset.earnsPaw;
if (earned) keep(paws().add(earned));
wipe?.addEventListener("click", () => {
  if (!window.confirm(wipe.dataset.wipePaws)) return;
  keep([]);
  showPaws();
});
window.addEventListener("pageshow", showPaws);
showPaws();
