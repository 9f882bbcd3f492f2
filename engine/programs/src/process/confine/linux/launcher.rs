//! A thread from which confined programs start, and the one that answers their delegated calls.
//!
//! A filter and the loss of root's capabilities hold for one thread and all that it starts. Installing a filter for
//! each program would take a quarter as long as running a small one.

use std::collections::HashMap;
use std::io;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::Pid;

use super::spawn::{Plan, Spawner};
use super::{attributes, usage};

/// The room of each running group.
#[derive(Debug, Clone, Default)]
struct Rooms(Arc<Mutex<HashMap<Pid, PathBuf>>>);

impl Rooms {
    fn lock(&self) -> MutexGuard<'_, HashMap<Pid, PathBuf>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

type Order = (Plan, PathBuf, Sender<io::Result<Pid>>);

/// Both threads end once this is dropped, and the programs have ended.
#[derive(Debug)]
pub struct Launcher {
    orders: Sender<Order>,
    rooms: Rooms,
}

/// A group whose calls are answered, until this is dropped.
pub struct Launched {
    pub leader: Pid,
    rooms: Rooms,
}

impl Launcher {
    pub fn start() -> io::Result<Self> {
        let ((orders, queue), (ready, listener), rooms) = (mpsc::channel(), mpsc::channel(), Rooms::default());
        let (filled, read) = (rooms.clone(), rooms.clone());
        thread::Builder::new().spawn(move || match Spawner::on_this_thread() {
            Ok((spawner, listener)) => {
                let _ = ready.send(Ok(listener));
                carry_out(&queue, spawner, &filled);
            }
            Err(error) => drop(ready.send(Err(error))),
        })?;
        let listener = listener.recv().map_err(io::Error::other)??;
        thread::Builder::new().spawn(move || listen(&listener, &read))?;
        Ok(Self { orders, rooms })
    }

    pub fn launch(&self, plan: Plan, room: PathBuf) -> io::Result<Launched> {
        let (reply, replied) = mpsc::channel();
        let _ = self.orders.send((plan, room, reply));
        Ok(Launched { leader: replied.recv().map_err(io::Error::other)??, rooms: self.rooms.clone() })
    }
}

impl Drop for Launched {
    fn drop(&mut self) {
        self.rooms.lock().remove(&self.leader);
    }
}

fn carry_out(orders: &Receiver<Order>, mut spawner: Spawner, rooms: &Rooms) {
    for (plan, room, reply) in orders {
        // Locked first, so that the program's first call finds its room.
        let mut rooms = rooms.lock();
        let _ = reply.send(spawner.spawn(&plan).inspect(|&leader| drop(rooms.insert(leader, room))));
    }
}

fn listen(listener: &OwnedFd, rooms: &Rooms) {
    loop {
        let mut watched = [PollFd::new(listener, PollFlags::IN)];
        let _ = poll(&mut watched, None);
        if watched[0].revents().contains(PollFlags::IN) {
            attributes::answer(listener, |thread| rooms.lock().get(&usage::group_of(thread)?).cloned());
        } else if watched[0].revents().contains(PollFlags::HUP) {
            return;
        }
    }
}
