//! The threads that keep slow work away from the keys.
//!
//! None of them is joined: a solve cannot be stopped, and whoever leaves should not wait for one.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ratatui::crossterm::event::{self, Event};

use dicecup_games::catalog::{Catalog, SharedCatalog};
use dicecup_rules::solve::{SolutionCache, Task};

use super::analyst::Analyst;
use super::host::Host;
use super::messages::{Order, Question, Reply, Toil, Topic};
use crate::interrupt::STACK_BYTES;
use crate::play::saved_games;
use crate::scripts::ScriptOption;
use crate::solutions::CacheOption;

/// How long the session gets to finish a save and end its bots' programs.
const LAST_ORDERS: Duration = Duration::from_millis(500);

/// Whatever wakes the screen.
pub enum News {
    Input(io::Result<Event>),
    Reply(Reply),
    /// A signal asks the process to stop for a while.
    #[cfg(unix)]
    Stop,
    /// It goes on after a stop, in which a shell may have used the terminal.
    #[cfg(unix)]
    Continue,
    /// A thread has panicked.
    Crash,
}

/// The cache, with the progress of long work kept for the screen in place of a bar.
#[derive(Debug)]
pub struct WatchedCache {
    pub cache: CacheOption,
    pub toil: SharedToil,
}

#[derive(Debug, Clone, Default)]
pub struct SharedToil(Arc<Mutex<Toil>>);

impl SharedToil {
    pub fn lock(&self) -> MutexGuard<'_, Toil> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Ends the toil when it is dropped.
struct UnderWay(SharedToil);

impl Drop for UnderWay {
    fn drop(&mut self) {
        *self.0.lock() = None;
    }
}

impl SolutionCache for WatchedCache {
    fn load(&self, key: &str) -> Option<Vec<u8>> {
        self.cache.load(key)
    }

    fn save(&self, key: &str, bytes: &[u8]) {
        self.cache.save(key, bytes);
    }

    fn watch(&self, task: Task) -> Box<dyn Fn(f64) + Sync> {
        let under_way = UnderWay(self.toil.clone());
        *self.toil.lock() = Some((task, 0));
        Box::new(move |done: f64| {
            let under_way = &under_way;
            let mut toil = under_way.0.lock();
            *toil = Some((task, toil.map_or(0, |(_, percent)| percent).max((100.0 * done) as u32)));
        })
    }
}

pub struct Workers {
    pub news: Receiver<News>,
    orders: Sender<Order>,
    /// Is closed once the session has been dropped.
    host_is_running: Receiver<()>,
    analyst: Sender<Question>,
}

struct CrashAlarm(Sender<News>);

impl Drop for CrashAlarm {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = self.0.send(News::Crash);
        }
    }
}

fn spawn(news: &Sender<News>, work: impl FnOnce(&Sender<News>) + Send + 'static) -> io::Result<()> {
    let alarm = CrashAlarm(news.clone());
    let run = move || {
        let alarm = alarm;
        work(&alarm.0);
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).map(drop)
}

impl Workers {
    pub fn start(catalog: &SharedCatalog, scripts: &ScriptOption) -> io::Result<Self> {
        let (to_screen, news) = mpsc::channel();
        let ((orders, for_host), (is_running, host_is_running)) = (mpsc::channel(), mpsc::channel());
        let (analyst, for_analyst) = mpsc::channel();
        // crossterm watches the size only from its first poll on, and a window is often resized just as it opens.
        event::poll(Duration::ZERO)?;
        spawn(&to_screen, read_input)?;
        #[cfg(unix)]
        watch_terminal(&to_screen)?;
        let (shared, scripts) = (catalog.clone(), scripts.clone());
        spawn(&to_screen, move |news| {
            let catalog = shared.for_thread();
            let (_is_running, mut host): (Sender<()>, _) = (is_running, Host::new(&catalog, &scripts, saved_games()));
            for reply in for_host.iter().filter_map(|order| host.obey(order)) {
                let _ = news.send(News::Reply(reply));
            }
        })?;
        let shared = catalog.clone();
        spawn(&to_screen, move |news| analyse(&for_analyst, &shared.for_thread(), news))?;
        Ok(Self { news, orders, host_is_running, analyst })
    }

    /// A thread that is gone has raised its alarm, so a failure to reach it needs no other.
    pub fn order(&self, order: Order) {
        let _ = self.orders.send(order);
    }

    pub fn ask(&self, question: Question) {
        let _ = self.analyst.send(question);
    }

    /// Lets the session carry out what it has been told, unless a bot is still thinking. Gives the last news.
    pub fn finish(self) -> Receiver<News> {
        drop(self.orders);
        let _ = self.host_is_running.recv_timeout(LAST_ORDERS);
        self.news
    }
}

fn analyse(questions: &Receiver<Question>, catalog: &Catalog, news: &Sender<News>) {
    let mut analyst = Analyst::default();
    while let Ok(first) = questions.recv() {
        // Of the hints that were asked for meanwhile, only the last is still wanted.
        let (mut hints, costs): (Vec<Question>, Vec<Question>) =
            [first].into_iter().chain(questions.try_iter()).partition(|it| matches!(it.topic, Topic::Hint(_)));
        for question in hints.pop().into_iter().chain(costs) {
            let _ = news.send(News::Reply(Reply::Answer(question.version, analyst.answer(&question, catalog))));
        }
    }
}

fn read_input(news: &Sender<News>) {
    loop {
        let input = event::read();
        let has_failed = input.is_err();
        if news.send(News::Input(input)).is_err() || has_failed {
            return;
        }
    }
}

/// Tells of what no key does: the shell's job control, and the terminal's end.
#[cfg(unix)]
fn watch_terminal(to_screen: &Sender<News>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGTSTP};

    let mut signals = signal_hook::iterator::Signals::new([SIGTSTP, SIGCONT])?;
    spawn(to_screen, move |news| {
        for signal in &mut signals {
            let _ = news.send(if signal == SIGTSTP { News::Stop } else { News::Continue });
        }
    })?;
    // The hang-up's signal need not reach this process, and crossterm takes a closed terminal for a quiet one.
    spawn(to_screen, |news| {
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::HUP)];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            let _ = news.send(News::Input(Err(io::Error::other("its terminal has closed"))));
        }
    })
}
