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
const languageKey = `dungeon language ${location.pathname}`;

let current = 0;
/** @type {number | undefined} Set while playing. */
let timer;
let typedChoice = "";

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

/**
 * Shrinks each table and formula that is too wide, since neither can wrap.
 * @param {ParentNode} within
 * @param {number} leastZoom Past this it scrolls.
 */
function fit(within, leastZoom = 0.55) {
  for (const match of within.querySelectorAll("table, math[display=block]")) {
    const element = /** @type {HTMLElement} */ (match);
    element.style.zoom = "";
    const share = element.clientWidth / element.scrollWidth;
    if (share < 1) element.style.zoom = String(Math.max(leastZoom, 0.97 * share));
  }
}

/**
 * @param {Element} form
 * @param {Element | null} reply
 */
function showReply(form, reply) {
  for (const other of form.querySelectorAll(".reply")) other.toggleAttribute("hidden", other !== reply);
}

/** @param {number} index */
function show(index) {
  const heard = index === current ? [] : passages(slides[current]);
  const { scrollTop } = slides[current];
  slides[current].querySelector("form")?.reset();
  showReply(slides[current], null);
  typedChoice = "";
  slides[current].classList.remove("current");
  erase(slides[current]);
  current = Math.max(0, Math.min(last, index));
  const slide = slides[current];
  slide.classList.add("current");
  draw(slide, ".only, .whole, .half");
  fit(slide);
  // The steps of a run look alike, so a reader who follows the code on a phone stays with it.
  slide.scrollTop = slide.id.startsWith("step") ? scrollTop : 0;
  scrubber.value = String(current);
  scrubber.setAttribute("aria-valuetext", passages(slide)[0]);
  back.setAttribute("aria-disabled", String(current === 0));
  next.setAttribute("aria-disabled", String(current === last));
  announcer.textContent = passages(slide).filter((passage) => !heard.includes(passage)).join("\n");
}

/** @param {() => void} action A sandboxed frame may have no address or storage, and does without. */
function ifAllowed(action) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

/** Makes the address a link to the current slide. */
function updateAddress() {
  ifAllowed(() => history.replaceState(null, "", `#${slides[current].id}`));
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
  // Browsers ignore a page that changes its address more than ten times a second.
  if (current % Math.ceil(110 / Number(stay)) === 0) updateAddress();
  timer = setTimeout(() => playFrom(current + 1), Number(stay));
  play.setAttribute("aria-pressed", "true");
}

function playOrPause() {
  if (timer !== undefined) go(current);
  else playFrom(current === last ? 0 : current + 1);
}

/**
 * A step may be split or left out, and then the nearest slide stands for it.
 * @param {string} hash
 * @returns {number} -1 if it names no slide.
 */
function slideAt(hash) {
  const exact = slides.findIndex((slide) => `#${slide.id}` === hash);
  if (exact >= 0 || !/^#(step|page)-\d/.test(hash)) return exact;
  const numberIn = (/** @type {string} */ id) => parseInt(id.split("-")[1]);
  const distances = slides.map((slide) => Math.abs(numberIn(slide.id) - numberIn(hash)));
  return distances.indexOf(distances.reduce((a, b) => Math.min(a, b)));
}

/**
 * Scrolls through a slide that overflows, and only then leaves it.
 * @param {1 | -1} direction
 */
function readOn(direction) {
  const slide = slides[current];
  const unread = direction > 0 ? slide.scrollHeight - slide.clientHeight - slide.scrollTop : slide.scrollTop;
  if (unread > parseFloat(getComputedStyle(slide).paddingBottom)) {
    slide.scrollBy(0, direction * slide.clientHeight * 0.85);
  } else if (slides[current + direction]) {
    go(current + direction);
    slides[current].scrollTop = 0;
  }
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
  showReply(form, reply);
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
  const choices = [...slides[current].querySelectorAll("button")].filter((button) => button.dataset.key);
  const startingWith = (/** @type {string} */ typed) => choices.filter(({ dataset }) => dataset.key?.startsWith(typed));
  typedChoice = startingWith(typedChoice + key).length > 0 ? typedChoice + key : key;
  const choice = choices.find(({ dataset }) => dataset.key === typedChoice);
  // A 1 may be the start of a 10, and then waits for Enter.
  if (startingWith(typedChoice).length > 1) choice?.focus();
  else choice?.click();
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
  ArrowDown: () => readOn(1),
  PageDown: () => readOn(1),
  ArrowLeft: () => go(current - 1),
  ArrowUp: () => readOn(-1),
  PageUp: () => readOn(-1),
  Home: () => go(0),
  End: () => go(last),
  Escape: () => go(current),
  " ": playOrPause,
  c: nextLanguage,
};

/** @param {number} offset From the entry that has the focus, or else the one for the current slide. */
function moveInContents(offset) {
  const entries = [...contents.querySelectorAll("a")];
  const focused = entries.findIndex((entry) => entry === document.activeElement);
  const from = focused >= 0 ? focused : entries.filter((entry) => slideAt(entry.hash) <= current).length - 1;
  entries[Math.max(0, Math.min(entries.length - 1, from + offset))].focus();
}

/** @type {Record<string, () => void>} */
const keysInContents = {
  ArrowRight: () => moveInContents(1),
  ArrowDown: () => moveInContents(1),
  ArrowLeft: () => moveInContents(-1),
  ArrowUp: () => moveInContents(-1),
  Home: () => moveInContents(-Infinity),
  End: () => moveInContents(Infinity),
};

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the browser has a better use for this key.
 */
function isTaken({ key, target }) {
  if (key.startsWith("Page")) return false;
  if (target instanceof HTMLInputElement && slides[current].contains(target)) {
    // An answer that has been judged is all selected, and is no longer being typed.
    return target.selectionStart !== 0 || target.selectionEnd !== target.value.length;
  }
  return key === " " && target instanceof Element && target.matches("button, summary");
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (/^[-\d]$/.test(event.key)) startAnswer(event.key);
  const bound = contents.open ? { ...keys, ...keysInContents } : keys;
  if (!Object.hasOwn(bound, event.key) || isTaken(event)) return;
  event.preventDefault();
  bound[event.key]();
});

// Our own links and forms are handled here, because a sandboxed frame lets the browser follow neither.
document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey) return;
  const link = event.target.closest("a");
  const button = event.target.closest("button");
  if (link?.matches("[href^='#']")) {
    event.preventDefault();
    go(slideAt(link.hash));
  } else if (button?.name === "language") {
    showLanguage(button.value);
    ifAllowed(() => localStorage.setItem(languageKey, button.value));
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
contents.addEventListener("toggle", () => contents.open && moveInContents(0));
addEventListener("hashchange", () => go(slideAt(location.hash)));
addEventListener("beforeprint", () => {
  for (const slide of slides) if (slide !== slides[current]) draw(slide, ".only, .whole");
});
// Only now is the page laid out for paper, where nothing can scroll.
matchMedia("print").addEventListener("change", ({ matches }) => (matches ? fit(document, 0) : fit(slides[current])));
addEventListener("resize", () => matchMedia("print").matches || fit(slides[current]));
addEventListener("afterprint", () => slides.filter((slide) => slide !== slides[current]).forEach(erase));

scrubber.max = String(last);
find("nav", HTMLElement).hidden = false;
document.documentElement.classList.add("stepping");
ifAllowed(() => showLanguage(localStorage.getItem(languageKey) ?? ""));
show(Math.max(0, slideAt(location.hash)));
