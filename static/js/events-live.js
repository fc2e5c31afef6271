// Keeps [data-live] as the server has it, and runs the round's clock.

const EVERY_MS = 3000;
const PATIENCE_MS = 20000;
const live = () => document.querySelector("[data-live]");

// A classroom computer's own clock may be minutes out.
const skew = Date.parse(live()?.dataset.now) - Date.now();

function tick() {
  for (const clock of document.querySelectorAll(".clock")) {
    const left = Math.ceil((Date.parse(clock.dataset.ends) - Date.now() - skew) / 1000);
    const seconds = String(left % 60).padStart(2, "0");
    clock.textContent = left > 0 ? `${Math.floor(left / 60)}:${seconds}` : clock.dataset.over;
    clock.classList.toggle("over", left <= 0);
  }
}

const isInUse = () => live().querySelector("details[open], [aria-busy]");

async function refresh() {
  const response = await fetch(location.href, {
    headers: { "X-Stamp": live().dataset.live },
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.status === 204) return;
  // A revoked link or a deleted tournament must not leave names on the screen.
  if (response.status === 404) return location.reload();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.querySelector("[data-live]");
  if (!fresh) throw new Error("Another page has answered.");
  if (isInUse()) return;
  const focused = document.activeElement.getAttribute("href");
  live().replaceWith(fresh);
  if (focused) fresh.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  tick();
  document.dispatchEvent(new Event("live:changed"));
}

async function follow() {
  if (!document.hidden && !isInUse()) {
    const hasFailed = await refresh().then(() => false, () => true);
    document.querySelector("[data-offline]").hidden = !hasFailed;
  }
  setTimeout(follow, EVERY_MS);
}

if (live()) {
  tick();
  setInterval(tick, 500);
  setTimeout(follow, EVERY_MS);
}
