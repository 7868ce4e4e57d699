// An opponent is either tapped or chosen from the menu, so the one clears the other.
document.addEventListener("change", ({ target }) => {
  const form = target.closest("#report");
  if (!form) return;
  if (target.name === "opponent" && form.other_opponent) form.other_opponent.value = "";
  if (target.name === "other_opponent") {
    for (const chip of form.querySelectorAll("[name=opponent]")) chip.checked = false;
  }
});

// A form that Back brings out of memory has been used, and would pass for a second tap.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted && document.querySelector("#report, .case")) location.reload();
});
