//! The page in headless Chromium. `CHROMIUM` names the browser if it is not `chromium`.

use serde_json::{Value, json};

use crate::scratch::Scratch;

/// Steps through the first line, and leaves what it saw as the page's only text.
const PROBE: &str = r##"<script>
const shown = () => [...document.querySelector(".frames").children].findIndex((f) => f.offsetHeight);
const steps = [shown()];
for (const button of [".next", ".next", ".back"]) {
  document.querySelector(button).click();
  steps.push(shown());
}
const grey = (colour) => +colour.match(/\d+/)[0];
const { color } = getComputedStyle(document.body);
document.body.textContent = "#seen#" + JSON.stringify({
  steps,
  lightText: grey(color) > 128,
  charts: document.querySelectorAll("svg.chart").length,
  scrollsSideways: document.documentElement.scrollWidth > innerWidth,
  gainIsInView: [...document.querySelectorAll("th")].find((th) => th.innerText === "gain")
    .getBoundingClientRect().right <= innerWidth,
  requests: performance.getEntriesByType("resource").length,
  markupRan: !!(window.ran || document.querySelector("img")),
  markupShown: document.body.innerText.includes("<img src=x>"),
});
</script>"##;

#[test]
#[ignore = "needs Chromium"]
fn the_page_steps_fits_a_phone_follows_the_theme_and_keeps_markup_as_text() {
    let scratch = Scratch::new();
    scratch.write("program", "echo '<img src=x>'; echo '</pre><script>ran=1</script>' >&2; exit 1");
    scratch.run(1, "prunecheck compare tree --out runs -- sh program '<script>ran=1</script>'");
    scratch.run(0, "prunecheck report stored runs --out site");
    for (scheme, dark) in [(1, false), (0, true)] {
        assert_eq!(
            seen_in(&scratch, "site/report.html", PROBE, scheme),
            json!({
                "steps": [0, 1, 2, 1], "lightText": dark, "charts": 2, "scrollsSideways": false,
                "gainIsInView": true, "requests": 0, "markupRan": false, "markupShown": true,
            })
        );
    }
}

/// Narrows the page to a phone's width, and goes through the tree as the Tab key does.
const TREE_PROBE: &str = r##"<script>
document.body.style.width = "328px";
const [tree, nodes] = [document.querySelector(".tree"), [...document.querySelectorAll(".node")]];
const boxes = nodes.map((node) => node.querySelector(".card").getBoundingClientRect());
const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const holds = (box, text) => text.left >= box.left && text.right <= box.right && text.bottom <= box.bottom;
const grey = (element) => +getComputedStyle(element).fill.match(/\d+/)[0];
document.body.textContent = "#seen#" + JSON.stringify({
  lines: ["played", "best"].every((track) => tree.querySelector(`.node.${track} .cells`)),
  focusable: nodes.every((node) => (node.focus(), document.activeElement === node)),
  overlaps: boxes.some((a) => boxes.some((b) => a !== b && meet(a, b))),
  textFits: nodes.every((node, at) => [...node.querySelectorAll("text")].every((text) => holds(boxes[at], text.getBoundingClientRect()))),
  scrollsSideways: document.body.scrollWidth > document.body.clientWidth,
  lightText: grey(tree.querySelector(".node > text:last-of-type")) > grey(tree.querySelector(".card")),
  markupRan: !!document.querySelector("b"),
  markupShown: tree.textContent.includes("<b>(") && tree.textContent.includes("<b>X"),
});
</script>"##;

#[test]
#[ignore = "needs Chromium"]
fn the_tree_fits_a_phone_takes_the_keyboard_and_keeps_markup_as_text() {
    let scratch = Scratch::new();
    let adapter = "import prunecheck, tictactoe as t
name = lambda cell: f'<b>{cell}'
prunecheck.serve(prunecheck.Game(
    start=t.initial_state, moves=lambda at: map(name, t.actions(at)), over=t.terminal, score=t.utility,
    play=lambda at, move: t.result(at, eval(move[3:])), turn=lambda at: 'max' if t.player(at) == 'X' else 'min',
    show=lambda at: [[cell and '<b>' + cell for cell in row] for row in at],
), lambda at: name(min(t.actions(at))), returns='move')";
    let path = format!("PYTHONPATH={}/python:examples/python", env!("CARGO_MANIFEST_DIR"));
    let line =
        format!("{path} prunecheck check --seed 1 --fix-time 0 --out out -- python3 -B a.py");
    scratch.write("a.py", adapter).run(1, &line);
    for (scheme, dark) in [(1, false), (0, true)] {
        assert_eq!(
            seen_in(&scratch, "out/check-seed-1.html", TREE_PROBE, scheme),
            json!({
                "lines": true, "focusable": true, "overlaps": false, "textFits": true,
                "scrollsSideways": false, "lightText": dark, "markupRan": false, "markupShown": true,
            })
        );
    }
}

/// What a probe leaves as a page's only text.
fn seen_in(scratch: &Scratch, page: &str, probe: &str, scheme: u8) -> Value {
    scratch
        .write("probed.html", &scratch.read(page).replace("</body>", &format!("{probe}</body>")));
    let line = format!(
        "${{CHROMIUM:-chromium}} --headless --disable-gpu --disable-quic --no-first-run \
         --disable-background-networking --disable-component-update --disable-sync \
         $([ $(id -u) = 0 ] && echo --no-sandbox) --user-data-dir=profile-{scheme} \
         --window-size=500,900 --blink-settings=preferredColorScheme={scheme} \
         --dump-dom \"file://$PWD/probed.html\""
    );
    let dom = scratch.run(0, &line).stdout;
    let seen = dom.split_once("#seen#").unwrap().1.split_once('}').unwrap().0;
    serde_json::from_str(&format!("{seen}}}")).unwrap()
}
