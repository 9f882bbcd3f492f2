//! Sandboxes within sandboxes, and what a refill frees.

use std::time::Duration;

use super::*;
use crate::{Caller, Script};

const MUCH: isize = 200 * MIB as isize;

fn sandbox(max_time: Duration) -> Rc<Sandbox> {
    Sandbox::new(&Source::new("test.rhai", ""), &Options::default().with_max_time(max_time))
}

/// Runs `work` inside, and says whether the limits have held.
fn survives(sandbox: &Sandbox, work: impl FnOnce()) -> bool {
    let checked = || {
        work();
        Ok::<_, Fault>(sandbox.charge(0).is_ok())
    };
    sandbox.enter(checked).unwrap()
}

#[test]
fn memory_counts_for_the_innermost_sandbox_until_its_refill() {
    let (outer, inner) = (sandbox(Duration::MAX), sandbox(Duration::MAX));
    assert!(survives(&outer, || {
        meter::count_bytes(MUCH);
        for _ in 0..3 {
            inner.refill();
            assert!(survives(&inner, || meter::count_bytes(MUCH)));
        }
        assert!(!survives(&inner, || meter::count_bytes(MUCH)));
        assert!(is_running());
    }));
    assert!(!is_running());
    assert!(!survives(&outer, || meter::count_bytes(MUCH)));
    assert_eq!(outer.spent_message(), "the script has passed the limit of 256 MiB of memory");
}

#[test]
#[cfg(unix)]
fn time_counts_for_the_innermost_sandbox_and_only_while_it_computes() {
    let limit = Duration::from_millis(200);
    let (outer, inner) = (sandbox(limit), sandbox(2 * limit));
    assert!(survives(&outer, || {
        std::thread::sleep(2 * limit);
        assert!(!survives(&inner, || while inner.charge(0).is_ok() {}));
    }));
    assert_eq!(inner.spent_message(), "the script has passed the limit of 0.4 seconds of processor time");
    inner.refill();
    assert!(survives(&inner, || ()));
}

#[test]
fn a_panic_is_a_fault_of_the_script() {
    let fault = sandbox(Duration::MAX).enter::<(), Fault>(|| panic!("odd")).unwrap_err();
    assert!(fault.to_string().starts_with("the interpreter could not run this script: `odd`"));
    assert!(!is_running());
}

#[test]
fn a_refill_frees_the_cycles_of_calls_and_keeps_those_of_the_top_level() {
    let text = "fn ring() { let held = token(); let f = 0; f = || { f; held }; f }
        fn fixed_ring() { let f = 0; const RING = [|| f]; let held = token(); f = || { RING; held }; }
        const KEPT = ring();
        fn step() { ring(); fixed_ring(); let kept = KEPT; kept.call() }";
    let (sandbox, token) = (sandbox(Duration::MAX), Rc::new(()));
    let weak = Rc::downgrade(&token);
    let register = |engine: &mut rhai::Engine| _ = engine.register_fn("token", move || weak.upgrade().unwrap());
    let script = Script::parse(&Source::new("test.rhai", text), &sandbox, register).unwrap();
    sandbox.enter(|| script.run().map(drop)).unwrap();
    for _ in 0..2 {
        let step = || Caller::new(&script).call_pointer(&script, &rhai::FnPtr::new("step").unwrap(), ());
        assert!(sandbox.enter(|| script.settle(step(), Position::NONE).map(|kept| kept.is::<Rc<()>>())).unwrap());
        assert_eq!(Rc::strong_count(&token), 4);
        sandbox.refill();
        assert_eq!(Rc::strong_count(&token), 2);
    }
    drop(script);
    assert_eq!(Rc::strong_count(&token), 1);
}
