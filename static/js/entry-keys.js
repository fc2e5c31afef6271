// The numeric keypad, and the texts and sound that its pages share.

// By position, so that neither the layout nor Num Lock matters.
export function keyOf(event) {
  if (event.ctrlKey || event.metaKey || (event.altKey && /^(Arrow|\d)/.test(event.key))) return null;
  if (/^Numpad\d$/.test(event.code)) return event.code.at(-1);
  if (["NumpadDecimal", "NumpadComma"].includes(event.code) || event.key === ",") return ".";
  return event.key;
}

export function textsOf(element) {
  return (name, values = {}) => element.dataset[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

let speaker;

// A typist looks at the paper, not at the screen.
export function beep() {
  speaker ??= new AudioContext();
  const tone = new OscillatorNode(speaker, { frequency: 330, type: "triangle" });
  tone.connect(new GainNode(speaker, { gain: 0.2 })).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + 0.12);
}

// Null without a connection. A redirect means that the sign-in has expired, and is not followed.
export async function ask(url, { timeout = 60000, ...options } = {}) {
  // From the cookie, because signing in again in another tab changes the token.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
  try {
    const response = await fetch(url, {
      ...options,
      headers: { "X-CSRFToken": token, "X-Requested-With": "fetch" },
      redirect: "manual",
      signal: AbortSignal.timeout(timeout),
    });
    const signedOut = response.type === "opaqueredirect" || response.status === 403;
    const isJson = response.headers.get("Content-Type") === "application/json";
    const body = await (isJson ? response.json() : response.text());
    return { ok: response.ok, signedOut, body };
  } catch {
    return null;
  }
}
