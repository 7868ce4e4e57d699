// Club night. It works without this, by buttons and reloading.

// The second name that is tapped swaps the two.
document.addEventListener("change", ({ target }) => {
  const isSecond = target.name === "swap" && document.querySelectorAll("[name=swap]:checked")[1];
  if (isSecond) target.form.requestSubmit();
});

document.addEventListener("input", ({ target }) => {
  target.closest("#attendance")?.classList.add("edited");
});

// The round's buttons go by the ticks that are saved, so they wait until those are the ones on show.
document.addEventListener("change", ({ target }) => {
  target.closest("#ticks")?.classList.add("unsaved");
});

// The next tick says what has changed since this one. One that failed is thereby sent again.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt.id !== "ticks" || !detail.successful) return;
  const form = detail.elt.closest("form");
  form.was_here.value = detail.requestConfig.formData.getAll("here").join(" ");
  const shown = new FormData(form).getAll("here").join(" ");
  detail.elt.classList.toggle("unsaved", shown !== form.was_here.value);
});

// A button that redraws the whole page would lose a guest who is typed and not yet added.
document.addEventListener("click", (click) => {
  const guest = document.querySelector("#attendance [name=guest]");
  if (!guest?.value || !click.target.closest(".event-controls button, #controls button")) return;
  click.preventDefault();
  document.getElementById("attendance").open = true;
  guest.setCustomValidity(guest.closest("[data-unsaved]").dataset.unsaved);
  guest.reportValidity();
  guest.addEventListener("blur", () => guest.setCustomValidity(""), { once: true });
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  const source = detail.requestConfig.elt;
  if (source.matches(".pairing")) document.getElementById(source.id)?.classList.add("arriving");
  // A tap far down the page may have been refused.
  if (source.matches(".pairing, .event-controls, #swap") && document.querySelector("#notices *")) {
    document.getElementById("notices").scrollIntoView();
  }
});

const ROUND_POLL = "#round [data-polls]";
let tapsAwaited = 0;
// Whether a tap has been on its way at any time since the last poll was sent.
let pollCrossedATap = false;

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.elt.matches(ROUND_POLL)) pollCrossedATap = tapsAwaited > 0;
  if (!detail.elt.matches(".tonight form, #ticks")) return;
  tapsAwaited += 1;
  pollCrossedATap = true;
  detail.xhr.addEventListener("loadend", () => (tapsAwaited -= 1));
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const source = detail.requestConfig.elt;
  if (source.matches(".pairing")) restoreAfter(detail.xhr, "#controls [id]");
  if (source.id === "ticks") restoreAfter(detail.xhr, "#round [id], #so-far [id]");
  if (!source.matches(ROUND_POLL)) return;
  // Such a poll may lack the tap's result, or replace the board that waits for it. Another follows.
  if (pollCrossedATap) detail.shouldSwap = false;
  else restoreAfter(detail.xhr, "#round [id], #so-far [id], #attendance");
  // Who is here follows the other phones, until it is in use on this one.
  const isAtRest = document.querySelector("#attendance:not(.edited, :has([role=alert], .name-question, input:focus))");
  source.setAttribute("hx-select-oob", isAtRest ? "#round,#so-far,#attendance" : "#round,#so-far");
});

// What is redrawn keeps a name that was tapped, and a menu that was open. htmx keeps the focus.
function restoreAfter(request, selector) {
  for (const property of ["checked", "open"]) {
    const ids = [...document.querySelectorAll(selector)]
      .filter((one) => one[property])
      .map((one) => one.id);
    request.addEventListener("loadend", () => {
      for (const id of ids) {
        const redrawn = document.getElementById(id);
        if (redrawn) redrawn[property] = true;
      }
    });
  }
}
