// Fits a result's form to its game, and in go to its players.
// Without this, the rest is still there under More.
{
  const USUAL = "draw doubles";
  // The fields that are suggested for two go players, and those that the suggestion depends on.
  const TERMS = ["white", "handicap"];
  const ASKED = [
    "game", "new_game", "board_size", "doubles", "opponent", "other_opponent",
    "winner", "winner_name", "loser", "loser_name",
  ];
  // The fields that the user has set. The others hold at most a suggestion for the last game.
  const chosen = new WeakSet();

  const optionChosen = (form) => {
    const typed = form.new_game?.value.trim().toLowerCase();
    if (!typed) return form.game?.selectedOptions?.[0];
    const known = form.querySelectorAll("option[data-in-sight]");
    return [...known].find((option) => option.text.toLowerCase() === typed);
  };

  const isFilled = (field) => (field.type === "checkbox" ? field.checked : field.value !== "");

  const fill = (field, value) => {
    if (!field || chosen.has(field)) return;
    if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = value;
  };

  const noteEarlierChoices = (form) => {
    // A form that has come back with a question holds what the user sent.
    if (form.hasAttribute("data-sent")) {
      const ownTerms = form.own_terms?.value.split(" ");
      const isOwn = (field) => (ownTerms && TERMS.includes(field.name) ? ownTerms.includes(field.name) : isFilled(field));
      for (const field of [...form.elements].filter(isOwn)) chosen.add(field);
      form.removeAttribute("data-sent");
    }
    // Picking a partner accepts a Doubles that was only suggested.
    if (form.partner?.value || form.second_opponent?.value) chosen.add(form.doubles);
  };

  const fitToGame = (form) => {
    const option = optionChosen(form);
    const inSight = (option?.dataset.inSight ?? USUAL).split(" ");
    noteEarlierChoices(form);
    for (const control of form.querySelectorAll("[data-sport-field]")) {
      const { sportField } = control.dataset;
      const field = control.querySelector("input, select");
      if (sportField === "board_size") fill(field, option?.dataset.boardSize ?? "");
      else if (sportField === "doubles" && option?.dataset.doubles) fill(field, true);
      else if (!inSight.includes(sportField)) fill(field, "");
      // What holds a value stays in sight, so that nothing is saved unseen.
      const isInSight = inSight.includes(sportField) || (field && isFilled(field));
      control.toggleAttribute("data-tucked", !isInSight);
    }
  };

  document.addEventListener("input", ({ target }) => {
    chosen.add(target);
    if (!["game", "new_game"].includes(target.name) || !target.form.querySelector("[data-sport-field]")) return;
    // A typed game would win over the menu.
    if (target.name === "game" && target.form.new_game) target.form.new_game.value = "";
    fitToGame(target.form);
  });

  // Each form's latest question about stones, and the way to drop it.
  const questions = new WeakMap();

  const showStones = (form, suggested) => {
    const fields = TERMS.map((name) => form[name]).filter(Boolean);
    for (const field of fields) {
      fill(field, suggested[field.name] ?? "");
      if (isFilled(field)) field.closest("[data-sport-field]").removeAttribute("data-tucked");
    }
    const isAsSuggested = fields.every(({ name, value }) => value === String(suggested[name] ?? ""));
    form.querySelector(".suggested-stones").textContent = (isAsSuggested && suggested.note) || "";
  };

  const suggestStones = async (form) => {
    const query = String(new URLSearchParams([...new FormData(form)].filter(([name]) => ASKED.includes(name))));
    if (questions.get(form)?.query === query) return;
    questions.get(form)?.request.abort();
    const request = new AbortController();
    questions.set(form, { query, request });
    // The last pair's stones go at once, so that they can't be saved for this one.
    showStones(form, {});
    const hasStones = optionChosen(form)?.dataset.inSight?.includes("handicap") !== false;
    form.awaits_stones.value = hasStones ? "1" : "";
    if (!hasStones) return;
    try {
      const { url } = form.querySelector(".suggested-stones").dataset;
      const reply = await fetch(`${url}?${query}`, { signal: request.signal });
      showStones(form, await reply.json());
      form.awaits_stones.value = "";
    } catch {
      // With no answer, the server fills them in when the form is sent.
    }
  };

  const followChoice = ({ target: { form, name } }) => {
    const note = form?.querySelector(".suggested-stones");
    if (!note) return;
    noteEarlierChoices(form);
    if (TERMS.includes(name)) {
      form.own_terms.value = TERMS.filter((term) => chosen.has(form[term])).join(" ");
      note.textContent = "";
    }
    // Other listeners may still clear a choice that this one replaces.
    if (ASKED.includes(name)) setTimeout(suggestStones, 0, form);
  };
  document.addEventListener("input", followChoice);
  document.addEventListener("change", followChoice);
  // A late answer would show stones that were not sent.
  document.addEventListener("submit", ({ target }) => questions.get(target)?.request.abort());
}
