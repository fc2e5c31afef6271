// Opens the sheets of the guided game. Its taps are plain forms, and nothing is kept.
import { open } from "./gamelogs-sheets.js";

document.querySelector("[data-pick]")?.setAttribute("data-open", "hand");
document.querySelector(".game:has(.dock) .has-turn")?.scrollIntoView({ block: "nearest" });
const question = document.querySelector("[data-question]");
if (question) open(question);
// The second half of a double tap must not land on the next step's button.
const buttons = document.querySelectorAll("[data-once]");
const hold = (isHeld) => buttons.forEach((button) => button.toggleAttribute("inert", isHeld));
hold(true);
setTimeout(() => hold(false), 400);
