#![no_main]

use prunecheck::internal::report::{
    Block, contents, from_json, markdown, merge, page, terminal, to_json,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match from_json(bytes) {
    Err(error) => assert!(!error.to_string().contains(char::is_control)),
    Ok(reports) => {
        assert_eq!(from_json(to_json(&reports).as_bytes()).ok().as_ref(), Some(&reports));
        let blocks: Vec<Block> = merge(reports).0.iter().flat_map(contents).collect();
        let scripts = |html: String| html.matches("<script").count();
        assert_eq!(scripts(page(&blocks)), scripts(page(&[])));
        assert!(!terminal(&blocks).contains(['\r', '\x07', '\0']));
        assert!(!markdown(&blocks).0.contains(['\r', '\x1b', '\0']));
    }
});
