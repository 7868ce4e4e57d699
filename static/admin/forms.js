// The admin works without this. It saves taps, and keeps words true as a form is changed.

const entry = document.getElementById("entry");

// In singles, a second choice replaces the first.
function replaceChoice(input) {
  const side = input.closest("fieldset");
  if (!side || entry.doubles.checked) return;
  if (input.type === "checkbox" ? !input.checked : !input.value) return;
  for (const other of side.querySelectorAll("input")) {
    if (other === input) continue;
    if (other.type === "checkbox") other.checked = false;
    else other.value = "";
  }
}

// A typed game wins over the menu, so the menu shows it.
function showTypedGame() {
  entry.game.querySelector(".typed")?.remove();
  const name = entry.new_game.value.trim();
  if (!name) return;
  if ([...entry.game.options].some(({ value }) => value === name)) {
    entry.game.value = name;
    return;
  }
  const option = new Option(name, name, false, true);
  option.className = "typed";
  entry.game.add(option);
}

// So that the choice is still there after a visit to the boards.
function keepChoices() {
  navigator.sendBeacon(entry.dataset.choicesUrl, new FormData(entry));
}

// A board's "Record a result" chooses that board's game, so the way there must follow the menu.
function pointBoardsAtGame() {
  document.getElementById("boards-link").search = entry.game?.selectedOptions[0]?.dataset.boardsQuery ?? "";
}

if (entry) {
  if (entry.game) {
    entry.new_game.addEventListener("input", showTypedGame);
    // Choosing from the menu empties the typed name, and its option goes too.
    entry.game.addEventListener("change", showTypedGame);
    showTypedGame();
  }

  entry.addEventListener("change", ({ target }) => {
    replaceChoice(target);
    if (target === entry.day) target.classList.toggle("past", target.value !== target.dataset.today);
    if ([entry.game, entry.new_game].includes(target)) pointBoardsAtGame();
    if ([entry.day, entry.game, entry.new_game, entry.board_size].includes(target)) keepChoices();
  });

  // A page that Back brings out of memory would show an old receipt.
  window.addEventListener("pageshow", ({ persisted }) => persisted && location.replace(entry.action));
}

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

// Django's searchable menus hide their labelled field, and have no name of their own.
// They are built from a timer, which may fire before or after the page has loaded.
for (const menu of document.querySelectorAll("select.admin-autocomplete")) {
  const nameParts = () => {
    for (const part of menu.parentElement.querySelectorAll("[role=combobox], [role=textbox]")) {
      part.removeAttribute("aria-labelledby");
      part.setAttribute("aria-label", menu.labels[0].textContent);
    }
  };
  new MutationObserver(nameParts).observe(menu.parentElement, { childList: true });
}
