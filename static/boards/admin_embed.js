// What can be copied is always what the form shows: a menu renews it, and typing takes it away.
document.getElementById("embed")?.addEventListener("input", ({ target }) => {
  document.getElementById("frame")?.remove();
  if (target.matches("select")) target.form.requestSubmit();
});
