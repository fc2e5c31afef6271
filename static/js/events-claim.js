// The pages on which children record their own game. Both work without this.

import { keepOffering, offerLand } from "./events-lands.js";

const PHOTO_SIDE = 1600;

const figures = document.querySelector(".lands");
const photo = document.querySelector("[name=photo]");

if (figures) {
  const more = figures.querySelector("details");
  const inputs = [...figures.querySelectorAll("[type=number]")];
  // With more seats in sight, an empty box may be an empty seat, so nothing is offered.
  const offer = () => more.open || inputs.slice(2).some((it) => it.value) || offerLand(inputs.slice(0, 2));
  keepOffering(figures.querySelectorAll("input"), offer);
  more.addEventListener("toggle", () => {
    for (const input of figures.querySelectorAll(".offered")) {
      input.value = "";
      input.classList.remove("offered");
    }
  });
}

// A phone's photo has several megabytes, and the code needs a tenth of one.
async function shrunk(file) {
  const picture = await createImageBitmap(file);
  const zoom = Math.min(1, PHOTO_SIDE / Math.max(picture.width, picture.height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [picture.width * zoom, picture.height * zoom];
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  const blob = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.85));
  const chosen = new DataTransfer();
  chosen.items.add(new File([blob], "card.jpg", { type: blob.type }));
  return chosen.files;
}

photo?.addEventListener("change", async () => {
  if (!photo.files.length) return;
  photo.form.setAttribute("aria-busy", "true");
  photo.files = await shrunk(photo.files[0]).catch(() => photo.files);
  photo.form.submit();
});
