// A picker acts when a choice is finished, and never names anyone but those on the page.
const FINISHING_KEYS = ["Enter", "Tab"];
// When the key that is down was pressed. A closed menu changes with each key that is typed at it.
let typedAt = null;

const pickersOf = (target) => target.closest?.("#pickers");

document.addEventListener("keydown", (event) => {
  const form = pickersOf(event.target);
  if (!form) return;
  typedAt = FINISHING_KEYS.includes(event.key) || event.altKey ? null : event.timeStamp;
  if (event.key === "Enter" && event.target.matches(".unsent select")) {
    event.preventDefault();
    form.requestSubmit();
  }
});

for (const type of ["keyup", "pointerdown"]) document.addEventListener(type, () => (typedAt = null));

document.addEventListener("change", ({ target, timeStamp }) => {
  const form = pickersOf(target);
  if (!form) return;
  const excluded = form.elements[target.dataset.excludes];
  if (excluded && target.value) excluded.value = "";
  const stillTyping = typedAt !== null && timeStamp - typedAt < 500;
  const halfTyped = target.list && ![...target.list.options].some((one) => one.value === target.value);
  if (stillTyping || (halfTyped && target.value)) form.classList.add("unsent");
  else form.requestSubmit();
});

document.addEventListener("htmx:beforeSend", ({ target }) => {
  if (!pickersOf(target)) return;
  target.classList.remove("unsent");
  // Compare's menu adds a player, and is then ready for the next.
  for (const menu of target.querySelectorAll("[data-adds]")) menu.value = "";
});

// What was sent and answered becomes what a reset goes back to.
document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (!pickersOf(target) || !detail.successful) return;
  const shown = new URL(detail.xhr.responseURL).searchParams;
  for (const field of target.querySelectorAll("[id^=pick-]:not([data-adds])")) {
    const [present, value] = [field.value, shown.get(field.name) ?? ""];
    if (field.options) for (const one of field.options) one.defaultSelected = one.value === value;
    else field.defaultValue = value;
    field.value = present;
  }
});

for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => document.getElementById("pickers")?.reset());
}
