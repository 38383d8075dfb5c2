/** The way that needs no secure context. The field goes beside the button, because a dialog keeps the focus inside itself. */
function copyBySelection(text: string, button: HTMLElement): boolean {
  const field = Object.assign(document.createElement('textarea'), { value: text, readOnly: true });
  field.style.cssText = 'position:fixed;top:0;opacity:0';
  button.after(field);
  field.select();
  const copied = document.execCommand('copy');
  button.focus();
  field.remove();
  return copied;
}

/** Says whether it worked. Pages that come over plain HTTP have no `navigator.clipboard`. */
export async function copyText(text: string, button: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelection(text, button);
  }
}
