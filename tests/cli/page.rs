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
    let page = scratch.read("site/report.html");
    scratch.write("probed.html", &page.replace("</body>", &format!("{PROBE}</body>")));

    for (scheme, dark) in [(1, false), (0, true)] {
        let line = format!(
            "${{CHROMIUM:-chromium}} --headless --disable-gpu --disable-quic --no-first-run \
             --disable-background-networking --disable-component-update --disable-sync \
             $([ $(id -u) = 0 ] && echo --no-sandbox) --user-data-dir=profile-{scheme} \
             --window-size=500,900 --blink-settings=preferredColorScheme={scheme} \
             --dump-dom \"file://$PWD/probed.html\""
        );
        let dom = scratch.run(0, &line).stdout;
        let seen = dom.split_once("#seen#").unwrap().1.split_once('}').unwrap().0;
        assert_eq!(
            serde_json::from_str::<Value>(&format!("{seen}}}")).unwrap(),
            json!({
                "steps": [0, 1, 2, 1], "lightText": dark, "charts": 2, "scrollsSideways": false,
                "gainIsInView": true, "requests": 0, "markupRan": false, "markupShown": true,
            })
        );
    }
}
