use crate::{Key::*, *};
use std::io::{self, ErrorKind};

thread_local! {
    /// Tests share a process, so each has its own.
    pub(crate) static OWN: Cell<Option<&'static Journal>> = const { Cell::new(None) };
}

fn start(is_replay: bool) -> &'static Journal {
    let journal = Box::leak(Box::new(Journal::new(is_replay)));
    OWN.set(Some(journal));
    journal
}

fn never<T>() -> T {
    panic!("a replay asks nobody")
}

#[test]
fn each_question_gets_its_own_answers_in_their_order() {
    let recorded = start(false);
    for (name, value) in [("a", 1), ("a", 1), ("b", 2), ("a", 3)] {
        assert_eq!(ask(Named("read", name), || value), Some(value));
    }
    let denied = &mut || Err::<(), _>(io::Error::new(ErrorKind::PermissionDenied, "no"));
    assert!(ask_io(Numbered("send", 7), denied).is_err());
    let answers = recorded.take();
    assert_eq!(answers.len(), 4, "a repeat takes no room");

    let replay = start(true);
    replay.supply(answers);
    let error = ask_io::<()>(Numbered("send", 7), &mut never).unwrap_err();
    assert_eq!(
        (error.kind(), &*error.to_string()),
        (ErrorKind::PermissionDenied, "no")
    );
    let read = |name| ask::<i32>(Named("read", name), never);
    assert_eq!(["b", "a", "a", "a"].map(read), [2, 1, 1, 3].map(Some));
    assert_eq!((observe("rate", 60), replay.take_miss()), (60, None));
    assert_eq!(
        (read("a"), replay.take_miss().as_deref()),
        (None, Some("read `a`"))
    );
}

#[test]
fn what_an_answer_asks_in_turn_is_not_kept() {
    let recorded = start(false);
    ask(Named("unpack", "a"), || ask(Named("read", "a"), || 1));
    assert_eq!(recorded.take().len(), 1);
}

#[test]
fn a_job_that_is_early_waits_for_its_own_answer() {
    let recorded = start(false);
    let jobs = [next_job(), next_job()];
    for (job, value) in jobs.into_iter().zip([1, 2]) {
        as_job(job, || ask(Named("read", "a"), || value));
    }
    let replay = start(true);
    assert_eq!([next_job(), next_job()], jobs);
    let second = std::thread::spawn(move || {
        OWN.set(Some(replay));
        as_job(jobs[1], || ask::<i32>(Named("read", "a"), never))
    });
    for _ in 0..2 {
        std::thread::sleep(std::time::Duration::from_millis(25));
        assert!(!second.is_finished(), "the job did not wait");
        replay.supply(Vec::new());
    }
    replay.supply(recorded.take());
    assert_eq!(second.join().unwrap(), Some(2));
}
