// The admin works without this. It saves taps, and keeps words true as a form is changed.

const entry = document.getElementById("entry");
entry?.addEventListener("change", ({ target }) => {
  const side = target.closest("fieldset");
  if (target.name === "day") target.classList.toggle("past", target.value !== target.max);
  if (!side || entry.doubles.checked) return;
  // In singles, a second choice replaces the first.
  if (target.type === "checkbox" ? !target.checked : !target.value) return;
  for (const other of side.querySelectorAll("input")) {
    if (other === target) continue;
    if (other.type === "checkbox") other.checked = false;
    else other.value = "";
  }
});

const outcomes = document.querySelectorAll("input[data-won]");
if (outcomes.length) {
  // Select2 announces its changes through jQuery alone.
  django.jQuery("select.admin-autocomplete").on("change", () => {
    for (const [radio, side] of [[outcomes[0], "a"], [outcomes[2], "b"]]) {
      const seats = [...document.querySelectorAll(`#id_player_${side}, #id_partner_${side}`)];
      const names = seats.filter((seat) => seat.value).map((seat) => seat.selectedOptions[0].text);
      if (!names.length) continue;
      radio.nextSibling.textContent = ` ${radio.dataset.won.replace("%(name)s", () => names.join(" & "))}`;
    }
  });
}

const upload = document.querySelector("form[data-most-bytes]");
upload?.file.addEventListener("change", ({ target }) => {
  const tooLarge = target.files[0]?.size > Number(upload.dataset.mostBytes);
  target.setCustomValidity(tooLarge ? upload.dataset.tooLarge : "");
  target.reportValidity();
});
