// Turns the pages of a list that is too long for the wall, and keeps the screen awake.

const PAGE_MS = 8000;
let turn = 0;

function showPages() {
  for (const board of document.querySelectorAll(".board")) {
    const gap = parseFloat(getComputedStyle(board).columnGap);
    const step = board.clientWidth + gap;
    const pages = Math.ceil((board.scrollWidth - 2) / step);
    board.scrollLeft = (turn % pages) * step;
  }
}

setInterval(() => {
  turn += 1;
  showPages();
}, PAGE_MS);
document.addEventListener("live:changed", showPages);

const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
