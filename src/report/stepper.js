for (const stepper of document.querySelectorAll(".stepper:has(.line)")) {
  const frames = [...stepper.querySelectorAll("figure")];
  const moves = [...stepper.querySelectorAll("li")];
  const [back, next] = stepper.querySelectorAll("button");
  let shown = 0;
  /** @param {number} index */
  const show = (index) => {
    shown = Math.min(index, frames.length - 1);
    frames.forEach((frame, other) => (frame.hidden = other !== shown));
    moves.forEach((move, other) => move.classList.toggle("now", other === shown));
    back.disabled = shown === 0;
    next.disabled = shown === frames.length - 1;
  };
  back.onclick = () => show(shown - 1);
  next.onclick = () => show(shown + 1);
  moves.forEach((move, index) => (move.onclick = () => show(index)));
  show(0);
}
