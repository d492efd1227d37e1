// Shows one slide at a time. All that a slide holds is already in the page.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}`);
  return element;
}

const slides = [...document.querySelectorAll("section")];
const back = find("#back", HTMLButtonElement);
const play = find("#play", HTMLButtonElement);
const next = find("#next", HTMLButtonElement);
const scrubber = find("#scrubber", HTMLInputElement);
const contents = find("#contents", HTMLDetailsElement);
const announcer = find("#announcer", HTMLElement);
const last = slides.length - 1;

let current = 0;
/** @type {number | undefined} Set while playing. */
let timer;

/**
 * @param {Element} slide
 * @returns {string[]} What a screen reader should say of it.
 */
function passages(slide) {
  const spoken = slide.querySelectorAll("h2, .narration p, .prose > :not(form), form > p, .choice");
  return [...spoken].map((passage) => /** @type {HTMLElement} */ (passage).innerText);
}

/**
 * A slide's boards wait as text in a noscript, since all of them at once would be slow.
 * @param {Element} slide
 * @param {string} views A selector for the ones that are wanted.
 */
function draw(slide, views) {
  const source = slide.querySelector("noscript");
  if (!source) return;
  const parsed = document.createElement("template");
  parsed.innerHTML = source.textContent ?? "";
  source.parentElement?.replaceChildren(source, ...parsed.content.querySelectorAll(views));
}

/** @param {Element} slide */
function erase(slide) {
  for (const view of slide.querySelectorAll(".boards > svg")) view.remove();
}

/** @param {number} index */
function show(index) {
  const heard = index === current ? [] : passages(slides[current]);
  slides[current].classList.remove("current");
  erase(slides[current]);
  current = Math.max(0, Math.min(last, index));
  const slide = slides[current];
  slide.classList.add("current");
  draw(slide, ".only, .whole, .half");
  scrubber.value = String(current);
  scrubber.setAttribute("aria-valuetext", passages(slide)[0]);
  back.setAttribute("aria-disabled", String(current === 0));
  next.setAttribute("aria-disabled", String(current === last));
  announcer.textContent = passages(slide).filter((passage) => !heard.includes(passage)).join("\n");
}

/** Makes the address a link to the current slide. */
function updateAddress() {
  try {
    history.replaceState(null, "", `#${slides[current].id}`);
  } catch {
    // Some frames may not change their address, and nobody sees it there.
  }
}

function pause() {
  clearTimeout(timer);
  timer = undefined;
  play.setAttribute("aria-pressed", "false");
}

/** @param {number} index */
function go(index) {
  pause();
  contents.open = false;
  if (index !== current && slides[index]) show(index);
  updateAddress();
}

/** @param {number} index */
function playFrom(index) {
  show(index);
  const stay = slides[current].dataset.stay;
  if (stay === undefined) return go(current);
  timer = setTimeout(() => playFrom(current + 1), Number(stay));
  play.setAttribute("aria-pressed", "true");
}

function playOrPause() {
  if (timer !== undefined) go(current);
  else playFrom(current === last ? 0 : current + 1);
}

/** @param {string} hash */
function slideAt(hash) {
  return slides.findIndex((slide) => `#${slide.id}` === hash);
}

/**
 * A right answer turns to the slide that explains it. A wrong one shows its reply.
 * @param {HTMLFormElement} form
 * @param {string} typed
 */
function answer(form, typed) {
  const number = typed.normalize("NFKC").replace("−", "-").replace(/\s/g, "");
  const given = /^[-+]?\d+$/.test(number) ? String(BigInt(number)) : "unreadable";
  if (form.dataset.right?.split(" ").includes(given)) {
    go(current + 1);
    for (const label of slides[current].querySelectorAll(".answer b")) label.textContent = "Right:";
    announcer.textContent = passages(slides[current]).slice(1).join("\n");
    return;
  }
  const reply = find(`[data-to="${given}"], [data-to="any"]`, HTMLElement, form);
  for (const other of form.querySelectorAll(".reply")) other.toggleAttribute("hidden", other !== reply);
  reply.scrollIntoView({ block: "nearest" });
  announcer.textContent = reply.innerText;
  form.querySelector("input")?.select();
}

/**
 * A digit picks a choice or starts a number, with no need to click first.
 * @param {string} key
 */
function startAnswer(key) {
  const field = slides[current].querySelector("input");
  if (field && field !== document.activeElement) field.select();
  field?.focus();
  const choices = slides[current].querySelectorAll("button.choice");
  const choice = choices[Number(key) - 1];
  if (choice instanceof HTMLElement) choice.click();
}

/** @param {string} language Shown in every piece of code that comes in it. */
function showLanguage(language) {
  for (const code of document.querySelectorAll(".code")) {
    const buttons = [...code.querySelectorAll("button")];
    const chosen = buttons.findIndex((button) => button.value === language);
    if (chosen < 0) continue;
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", String(index === chosen)));
    code.querySelectorAll("pre").forEach((snippet, index) => (snippet.hidden = index !== chosen));
  }
}

function nextLanguage() {
  const chosen = slides[current].querySelector('.code [aria-pressed="true"]');
  const buttons = [...(chosen?.parentElement?.querySelectorAll("button") ?? [])];
  buttons[(buttons.findIndex((button) => button === chosen) + 1) % buttons.length]?.click();
}

/** @type {Record<string, () => void>} A clicker sends Page Up and Page Down, or the arrows. */
const keys = {
  ArrowRight: () => go(current + 1),
  ArrowDown: () => go(current + 1),
  PageDown: () => go(current + 1),
  ArrowLeft: () => go(current - 1),
  ArrowUp: () => go(current - 1),
  PageUp: () => go(current - 1),
  Home: () => go(0),
  End: () => go(last),
  Escape: () => go(current),
  " ": playOrPause,
  c: nextLanguage,
};

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the browser has a better use for this key.
 */
function isTaken({ key, target }) {
  const slide = slides[current];
  if (key.startsWith("Page")) return false;
  if (target instanceof HTMLInputElement && target.value && slide.contains(target)) return true;
  if (key === " ") return target instanceof Element && target.matches("button, summary");
  return ["ArrowUp", "ArrowDown"].includes(key) && slide.scrollHeight > slide.clientHeight + 1;
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (/^[-\d]$/.test(event.key)) startAnswer(event.key);
  if (!Object.hasOwn(keys, event.key) || isTaken(event)) return;
  event.preventDefault();
  keys[event.key]();
});

// Links and forms are handled here, because a sandboxed frame lets the browser follow neither.
document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey) return;
  const link = event.target.closest("a");
  const button = event.target.closest("button");
  if (link) {
    event.preventDefault();
    go(slideAt(link.hash));
  } else if (button?.name === "language") {
    showLanguage(button.value);
  } else if (button?.form) {
    event.preventDefault();
    answer(button.form, button.form.querySelector("input")?.value ?? button.value);
  } else if (!contents.contains(event.target)) {
    contents.open = false;
  }
  // After a click, Space should play and not press the same button again.
  if (event.detail > 0) button?.blur();
});

back.addEventListener("click", () => go(current - 1));
next.addEventListener("click", () => go(current + 1));
play.addEventListener("click", playOrPause);
scrubber.addEventListener("input", () => go(scrubber.valueAsNumber));
addEventListener("hashchange", () => go(slideAt(location.hash)));
addEventListener("beforeprint", () => {
  for (const slide of slides) if (slide !== slides[current]) draw(slide, ".only, .whole");
});
addEventListener("afterprint", () => slides.filter((slide) => slide !== slides[current]).forEach(erase));

scrubber.max = String(last);
find("nav", HTMLElement).hidden = false;
document.documentElement.classList.add("stepping");
show(Math.max(0, slideAt(location.hash)));
