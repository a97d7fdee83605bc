use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::pretend::{DIES, Pretend};
use crate::remote::{Client, Clients, Refusal};

fn ask(client: &Client, request: &str) -> Result<String, Refusal> {
    client.ask(request, Duration::ZERO, |reply| Ok(reply.to_owned()))
}

#[test]
fn a_client_is_greeted_once_until_it_is_ended() {
    let pretend = Pretend::new(&[("variants", "named a")]);
    let client = pretend.clients().mine();
    assert_eq!(ask(&client, "variants\n").ok().unwrap(), "named a");
    assert_eq!(client.hello().unwrap().starts, 2);
    client.end();
    assert!(ask(&client, "trace\n").is_ok());
    assert_eq!(pretend.asked(""), ["hello 1", "variants", "hello 1", "trace"]);
}

#[test]
fn a_bad_greeting_says_why() {
    for (answer, why) in [
        ("raised no module", "no module"),
        ("error no start", "no start"),
        (DIES, "the adapter grew too large, when it was asked `hello 1`; its last words"),
        (
            "1 x",
            "the adapter's reply to `hello 1` breaks the protocol: expected the number of starts, found `x`",
        ),
    ] {
        let clients = Pretend::new(&[("hello", answer)]).clients();
        assert_eq!(clients.mine().hello().unwrap_err(), why);
        assert_eq!(clients.failure().unwrap(), why);
    }
}

#[test]
fn a_client_that_fails_outside_a_search_ends_the_check_for_good() {
    for (answer, why) in [
        (DIES, "the adapter grew too large, when it was asked `trace`; its last words"),
        ("late in line 3", "in line 3"),
        (
            "bad 7",
            "the adapter's reply to `trace` breaks the protocol: expected a reply that starts with `trace`, found `bad 7`",
        ),
    ] {
        let clients = Pretend::new(&[("trace", answer)]).clients();
        for request in ["trace\n", "variants\n"] {
            let refusal = ask(&clients.mine(), request).unwrap_err();
            assert!(matches!(refusal, Refusal::Unable(reason) if reason == why), "{answer}");
        }
        clients.fail("a later reason".into());
        assert_eq!(clients.failure().unwrap(), why);
    }
}

#[test]
fn a_search_that_fails_leaves_the_check_going() {
    for (answer, why) in
        [(DIES, "grew too large"), ("late here", "here"), ("bad x", "x"), ("raised oh", "oh")]
    {
        let clients = Pretend::new(&[("search 0:", answer)]).clients();
        let client = clients.mine();
        assert!(ask(&client, "start 0 0\n").is_ok());
        assert_eq!(ask(&client, "search 1 0\n").unwrap_err().reason(), why);
        assert!(clients.failure().is_none() && ask(&client, "trace\n").is_ok());
    }
}

#[test]
fn a_request_has_the_documented_time() {
    let patience = |timeout: Option<u64>, moves| {
        let clients = Clients::new(
            Box::new(|| Ok(Box::new(Pretend::new(&[])))),
            timeout.map(Duration::from_secs),
        );
        clients.mine().patience(moves).as_millis()
    };
    assert_eq!([patience(None, 0), patience(None, 5)], [20_000, 20_500]);
    assert_eq!([patience(Some(60), 1), patience(Some(0), 0)], [60_100, 2000]);
}

#[test]
fn a_handle_is_given_out_again_only_once_it_is_free() {
    let client = Pretend::new(&[]).clients().mine();
    assert_eq!([(); 3].map(|()| client.new_handle()), [0, 1, 2]);
    client.free(1);
    assert_eq!([(); 2].map(|()| client.new_handle()), [1, 3]);
}

#[test]
fn each_thread_has_a_client_of_its_own_which_a_later_thread_inherits() {
    let clients = Pretend::new(&[]).clients();
    let of_a_thread = || thread::scope(|scope| scope.spawn(|| clients.mine()).join().unwrap());
    let (mine, first, second) = (clients.mine(), of_a_thread(), of_a_thread());
    assert!(Arc::ptr_eq(&mine, &clients.mine()) && !Arc::ptr_eq(&mine, &first));
    assert!(Arc::ptr_eq(&first, &second));
}
