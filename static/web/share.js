// Share and Challenge hand a ready message to the share sheet, or else copy it. Nothing is stored.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-share]");
  if (!button) return;
  const text = button.dataset.share;
  if (navigator.share && !button.hasAttribute("data-only-copy")) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      // Closing the sheet is a change of mind.
      if (error.name === "AbortError") return;
    }
  }
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A site without HTTPS gets neither the share sheet nor the clipboard.
    return prompt(button.dataset.copyByHand, text);
  }
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copied;
  setTimeout(() => (button.textContent = button.dataset.label), 3000);
});
