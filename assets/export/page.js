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
/** The share of the screen that reading on scrolls by, so that the last lines stay in sight. */
const screenful = 0.85;
/** So few pixels out of sight are not worth a click. */
const slack = 4;
const languageKey = `dungeon language ${location.pathname}`;

/**
 * All that decides what a slide shows. Only `show` changes it.
 * @typedef {object} State
 * @property {number} index The slide.
 * @property {string} [wrongAnswer] The last answer to its question, as it was typed.
 * @property {boolean} [isSolved] Whether the reader found the answer that it explains.
 */

/** @type {State} */
let state = { index: 0 };
/** @type {number | undefined} Set while playing. */
let timer;
let typedChoice = "";

function currentSlide() {
  return slides[state.index];
}

/**
 * @param {Element} slide
 * @returns {string[]} What a screen reader should say of it.
 */
function passages(slide) {
  const spoken = slide.querySelectorAll("h2, .narration p, .prose > :not(form), form > p, .choice, .reply:not([hidden])");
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
 * Scrolls the slide as little as it takes. `scrollIntoView` would move a page around ours too.
 * @param {Element} element
 */
function bringIntoView(element) {
  const slide = currentSlide();
  const view = slide.getBoundingClientRect();
  const { top, bottom } = element.getBoundingClientRect();
  const margin = parseFloat(getComputedStyle(slide).paddingBottom);
  slide.scrollBy(0, Math.min(top - view.top - margin, Math.max(0, bottom - view.bottom + margin)));
}

/**
 * @param {string} typed
 * @returns {string} The number as the page's replies name it.
 */
function numberIn(typed) {
  const number = typed.normalize("NFKC").replace("−", "-").replace(/\s/g, "");
  return /^[-+]?\d+$/.test(number) ? String(BigInt(number)) : "unreadable";
}

/**
 * @param {Element} slide
 * @param {Element} other
 * @returns {boolean} Whether they are steps with the same text beside them, or none.
 */
function areAlike(slide, other) {
  const [text, otherText] = [slide, other].map((it) => it.querySelector(".prose")?.textContent);
  const isStill = [slide, other].some((it) => it.querySelector("form") || !it.querySelector(".boards"));
  return text === otherText && !isStill;
}

/** Puts the verdict of `state` on the current slide, whatever that showed before. */
function drawVerdict() {
  const slide = currentSlide();
  const { wrongAnswer, isSolved } = state;
  for (const label of slide.querySelectorAll(".answer b")) label.textContent = isSolved ? "Right:" : "Answer:";
  const reply =
    wrongAnswer === undefined ? null : slide.querySelector(`[data-to="${numberIn(wrongAnswer)}"], [data-to="any"]`);
  for (const other of slide.querySelectorAll(".reply")) other.toggleAttribute("hidden", other !== reply);
  if (wrongAnswer === undefined) slide.querySelector("form")?.reset();
}

/** Shows the reply, or else the question if that leaves none of the text above it unread. */
function scrollToQuestion() {
  const slide = currentSlide();
  const reply = slide.querySelector(".reply:not([hidden])");
  const answers = slide.querySelector(".field, .choice:last-of-type");
  const prose = slide.querySelector(".prose");
  if (reply) return bringIntoView(reply);
  if (!answers || !prose) return;
  const height = answers.getBoundingClientRect().bottom - prose.getBoundingClientRect().top;
  if (height < slide.clientHeight) bringIntoView(answers);
}

/** @param {State} wanted */
function show(wanted) {
  const before = currentSlide();
  const heard = before.classList.contains("current") ? passages(before) : [];
  const { scrollTop } = before;
  before.classList.remove("current");
  erase(before);

  state = wanted;
  typedChoice = "";
  const slide = currentSlide();
  slide.classList.add("current");
  draw(slide, ".only, .whole, .half");
  drawVerdict();
  fit(slide);
  // A reader who follows the boards or the code on a phone stays with them.
  slide.scrollTop = slide === before || areAlike(slide, before) ? scrollTop : 0;
  scrollToQuestion();
  scrubber.value = String(state.index);
  scrubber.setAttribute("aria-valuetext", passages(slide)[0]);
  back.setAttribute("aria-disabled", String(state.index === 0));
  next.setAttribute("aria-disabled", String(state.index === last));
  announcer.textContent = passages(slide).filter((passage) => !heard.includes(passage)).join("\n");
}

/**
 * @param {number} index
 * @returns {State} A right answer lasts through the steps that explain it, and no further.
 */
function stateAt(index) {
  const isSameAnswer = Math.abs(index - state.index) === 1 && slides[index].querySelector(".answer") !== null;
  return { index, isSolved: state.isSolved && isSameAnswer };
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
  ifAllowed(() => history.replaceState(null, "", `#${currentSlide().id}`));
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
  if (index !== state.index && slides[index]) show(stateAt(index));
  updateAddress();
}

/** @param {number} index */
function playFrom(index) {
  show(stateAt(Math.min(index, last)));
  const stay = currentSlide().dataset.stay;
  if (stay === undefined) return go(state.index);
  // Browsers ignore a page that changes its address more than ten times a second.
  if (state.index % Math.ceil(110 / Number(stay)) === 0) updateAddress();
  timer = setTimeout(() => playFrom(state.index + 1), Number(stay));
  play.setAttribute("aria-pressed", "true");
}

function playOrPause() {
  if (timer !== undefined) go(state.index);
  else playFrom(state.index === last ? 0 : state.index + 1);
}

/**
 * @param {string} hash A link to a heading, such as `#the-recurrence`, or `#cost-1` for a second "Cost".
 * @returns {number} -1 if it names no heading.
 */
function slideWithHeading(hash) {
  const letters = (/** @type {string | null} */ text) => (text ?? "").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const name = new URLSearchParams(`name=${hash.slice(1)}`).get("name") ?? "";
  const pagesNamed = (/** @type {string} */ wanted) =>
    slides.filter((slide) => {
      const headings = [...slide.querySelectorAll("h2, h3")].map((heading) => heading.textContent);
      const names = [...headings, slide.dataset.part ?? "", slide === slides[0] ? document.title : ""];
      return /^page-\d+$/.test(slide.id) && letters(wanted) !== "" && names.map(letters).includes(letters(wanted));
    });
  const [, repeated = "", count = ""] = name.match(/^(.*)-(\d+)$/) ?? [];
  return slides.indexOf(pagesNamed(name)[0] ?? pagesNamed(repeated)[Number(count)]);
}

/**
 * A step may be split or left out, and then the nearest slide stands for it.
 * @param {string} hash
 * @returns {number} -1 if it names no slide.
 */
function slideAt(hash) {
  const exact = slides.findIndex((slide) => `#${slide.id}` === hash);
  if (exact >= 0) return exact;
  const named = slideWithHeading(hash);
  if (named >= 0 || !/^#(step|page)-\d/.test(hash)) return named;
  const numberOf = (/** @type {string} */ id) => parseInt(id.split("-")[1]);
  const distances = slides.map((slide) => Math.abs(numberOf(slide.id) - numberOf(hash)));
  return distances.indexOf(distances.reduce((a, b) => Math.min(a, b)));
}

/**
 * A right answer turns to the slide that explains it. A wrong one shows its reply.
 * @param {HTMLFormElement} form
 * @param {string} typed
 */
function answer(form, typed) {
  pause();
  if (form.dataset.right?.split(" ").includes(numberIn(typed))) {
    const index = slides.findIndex((slide, index) => index > state.index && slide.querySelector(".answer"));
    show({ index, isSolved: true });
    announcer.textContent = passages(currentSlide()).slice(1).join("\n");
    updateAddress();
  } else {
    show({ index: state.index, wrongAnswer: typed });
    announcer.textContent = find(".reply:not([hidden])", HTMLElement, form).innerText;
    form.querySelector("input")?.select();
  }
}

/** @returns {string | undefined} An answer that has been typed, and not yet marked. */
function pendingAnswer() {
  const field = currentSlide().querySelector("input");
  const choice = currentSlide().querySelector(".choice:focus");
  const typed = field?.value ?? (typedChoice === "" ? "" : choice?.getAttribute("value"));
  return typed?.trim() && typed !== state.wrongAnswer ? typed : undefined;
}

/** Marks an answer that is waiting, or else turns to the next slide. */
function stepOn() {
  const typed = pendingAnswer();
  if (typed === undefined) go(state.index + 1);
  else answer(find("form", HTMLFormElement, currentSlide()), typed);
}

/** @returns {number} How far the slide's words and boards go on below the screen. Code can wait. */
function unreadBelow() {
  const slide = currentSlide();
  const parts = [...slide.querySelectorAll(".boards, .narration, .sheet, .prose")];
  const bottom = Math.max(...parts.map((part) => part.getBoundingClientRect().bottom));
  const scrollable = slide.scrollHeight - slide.clientHeight - slide.scrollTop;
  return Math.min(scrollable, bottom - slide.getBoundingClientRect().bottom);
}

/** Scrolls through a slide that overflows, and only then steps on. */
function readOn() {
  const slide = currentSlide();
  const unread = unreadBelow();
  if (unread <= slack || pendingAnswer() !== undefined) return stepOn();
  slide.scrollBy(0, Math.min(unread + slack, slide.clientHeight * screenful));
}

/** Scrolls back to the top of a slide, and only then leaves it. */
function readBack() {
  const slide = currentSlide();
  if (slide.scrollTop <= slack) go(state.index - 1);
  else slide.scrollBy(0, -slide.clientHeight * screenful);
}

/**
 * A digit picks a choice or starts a number, with no need to click first.
 * @param {string} key
 */
function startAnswer(key) {
  const field = currentSlide().querySelector("input");
  if (field && field !== document.activeElement) field.select();
  field?.focus({ preventScroll: true });
  if (field) bringIntoView(field);
  const choices = [...currentSlide().querySelectorAll("button")].filter((button) => button.dataset.key);
  const startingWith = (/** @type {string} */ typed) => choices.filter(({ dataset }) => dataset.key?.startsWith(typed));
  typedChoice = startingWith(typedChoice + key).length > 0 ? typedChoice + key : key;
  const choice = choices.find(({ dataset }) => dataset.key === typedChoice);
  // A 1 may be the start of a 10, and then waits for Enter.
  if (startingWith(typedChoice).length > 1) choice?.focus();
  else choice?.click();
}

/** @param {string} language Shown in every piece of code that comes in it. */
function showLanguage(language) {
  for (const chosen of document.querySelectorAll("[data-language]")) {
    if (chosen.getAttribute("data-language") !== language) continue;
    for (const sibling of chosen.parentElement?.children ?? []) {
      if (sibling.hasAttribute("data-language")) sibling.toggleAttribute("hidden", sibling !== chosen);
      if (sibling instanceof HTMLButtonElement) sibling.setAttribute("aria-pressed", String(sibling.value === language));
    }
  }
}

/** @param {string} language */
function chooseLanguage(language) {
  showLanguage(language);
  ifAllowed(() => localStorage.setItem(languageKey, language));
}

/** Chooses the next language of the first code on the slide that comes in several. */
function nextLanguage() {
  const code = currentSlide().querySelector("[data-language][hidden]")?.parentElement;
  const versions = [...(code?.querySelectorAll(":scope > [data-language]") ?? [])];
  const shown = versions.findIndex((version) => !version.hasAttribute("hidden"));
  const language = versions[(shown + 1) % versions.length]?.getAttribute("data-language");
  if (language) chooseLanguage(language);
}

/** @type {Record<string, () => void>} A clicker sends Page Up and Page Down, or the arrows. */
const keys = {
  ArrowRight: stepOn,
  ArrowDown: readOn,
  PageDown: readOn,
  ArrowLeft: () => go(state.index - 1),
  ArrowUp: readBack,
  PageUp: readBack,
  Home: () => go(0),
  End: () => go(last),
  Escape: () => go(state.index),
  " ": playOrPause,
  c: nextLanguage,
};

/** @param {number} offset From the entry that has the focus, or else the one for the current slide. */
function moveInContents(offset) {
  const entries = [...contents.querySelectorAll("a")];
  const focused = entries.findIndex((entry) => entry === document.activeElement);
  const from = focused >= 0 ? focused : entries.filter((entry) => slideAt(entry.hash) <= state.index).length - 1;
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
  if (target instanceof HTMLInputElement && currentSlide().contains(target)) {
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
    chooseLanguage(button.value);
  } else if (button?.form) {
    event.preventDefault();
    answer(button.form, button.form.querySelector("input")?.value ?? button.value);
  } else if (!contents.contains(event.target)) {
    contents.open = false;
  }
  // After a click, Space should play and not press the same button again.
  if (event.detail > 0) button?.blur();
});

back.addEventListener("click", () => go(state.index - 1));
next.addEventListener("click", readOn);
play.addEventListener("click", playOrPause);
scrubber.addEventListener("input", () => go(scrubber.valueAsNumber));
contents.addEventListener("toggle", () => contents.open && moveInContents(0));
addEventListener("hashchange", () => go(slideAt(location.hash)));
addEventListener("beforeprint", () => {
  for (const slide of slides) if (slide !== currentSlide()) draw(slide, ".only, .whole");
});
// Only now is the page laid out for paper, where nothing can scroll.
matchMedia("print").addEventListener("change", ({ matches }) => (matches ? fit(document, 0) : fit(currentSlide())));
addEventListener("resize", () => matchMedia("print").matches || fit(currentSlide()));
addEventListener("afterprint", () => slides.filter((slide) => slide !== currentSlide()).forEach(erase));

scrubber.max = String(last);
find("nav", HTMLElement).hidden = false;
document.documentElement.classList.add("stepping");
ifAllowed(() => showLanguage(localStorage.getItem(languageKey) ?? ""));
show({ index: Math.max(0, slideAt(location.hash)) });
// The browser would scroll the page around a frame down to the slide that the address names.
if (window.parent !== window) ifAllowed(() => history.replaceState(null, "", location.href.split("#")[0]));
