//! Rollback netcode with ggrs: two peers play over loopback UDP, and must end in the same state.
//!
//! `cargo run --release --example rollback`. The parts to copy are `netcode.rs` and `Peer`.
//! Add `-- --desync` to give one peer a different game, and see ggrs notice.

mod game;
mod netcode;
mod socket;

use std::net::SocketAddr;
use std::thread::sleep;
use std::time::{Duration, Instant};

use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder,
    SessionState,
};
use pixelstep::Input;

use crate::game::Game;
use crate::socket::SlowSocket;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const LAST_TICK: u32 = 300;
const TICK: Duration = Duration::from_micros(1_000_000 / 60);
const INPUT_DELAY_TICKS: usize = 2;
/// How often the peers compare checksums.
const TICKS_PER_CHECKSUM: u32 = 10;
const TIME_LIMIT: Duration = Duration::from_secs(60);

struct Peer {
    player: usize,
    session: P2PSession<Game>,
    game: Game,
    rollbacks: u32,
    /// How many frames to sit out, so that the other peer can catch up.
    frames_to_wait: u32,
    /// The checksum at the last tick, which a rollback may yet correct.
    ending: Option<u64>,
}

impl Peer {
    fn new(player: usize, socket: SlowSocket, other: SocketAddr) -> Result<Self> {
        let session = SessionBuilder::new()
            .with_input_delay(INPUT_DELAY_TICKS)
            .with_desync_detection_mode(DesyncDetection::On {
                interval: TICKS_PER_CHECKSUM,
            })
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(other), 1 - player)?
            .start_p2p_session(socket)?;
        Ok(Self {
            player,
            session,
            game: Game::new()?,
            rollbacks: 0,
            frames_to_wait: 0,
            ending: None,
        })
    }

    /// Runs a frame. Returns the checksum at the last tick, once no guessed input leads up to it.
    fn update(&mut self) -> Result<Option<u64>> {
        self.session.poll_remote_clients();
        self.handle_events()?;
        if self.frames_to_wait > 0 {
            self.frames_to_wait -= 1;
            return Ok(None);
        }
        if self.session.current_state() != SessionState::Running {
            return Ok(None);
        }
        let input = game::buttons(self.player, self.game.tick);
        self.session.add_local_input(self.player, input.into())?;
        let requests = match self.session.advance_frame() {
            Err(GgrsError::PredictionThreshold) => return Ok(None),
            requests => requests?,
        };
        for request in requests {
            self.rollbacks += u32::from(matches!(request, GgrsRequest::LoadGameState { .. }));
            self.game.fulfil(request)?;
            if self.game.tick == LAST_TICK {
                self.ending = Some(self.game.checksum());
            }
        }
        Ok(self
            .ending
            .filter(|_| self.session.confirmed_frame() >= LAST_TICK as i32))
    }

    /// These events are the only way that ggrs tells of a desync or a lost peer.
    fn handle_events(&mut self) -> Result<()> {
        for event in self.session.events() {
            match event {
                GgrsEvent::DesyncDetected { frame, addr, .. } => {
                    return Err(format!("desync: {addr} has another state at tick {frame}").into());
                }
                GgrsEvent::Disconnected { addr } => return Err(format!("{addr} has left").into()),
                GgrsEvent::WaitRecommendation { skip_frames } => self.frames_to_wait = skip_frames,
                GgrsEvent::Synchronizing { .. } => {}
                GgrsEvent::Synchronized { addr } => println!("connected to {addr}"),
                GgrsEvent::NetworkInterrupted { addr, .. } => println!("waiting for {addr}"),
                GgrsEvent::NetworkResumed { addr } => println!("{addr} is back"),
            }
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let (first, second) = (SlowSocket::bind()?, SlowSocket::bind()?);
    let addresses = [first.address()?, second.address()?];
    println!(
        "playing {LAST_TICK} ticks between {} and {}",
        addresses[0], addresses[1]
    );
    let mut first = Peer::new(0, first, addresses[1])?;
    let mut second = Peer::new(1, second, addresses[0])?;
    if std::env::args().any(|arg| arg == "--desync") {
        // A tick that the other peer never hears of.
        second.game.advance([Input::default(); 2])?;
    }

    let start = Instant::now();
    while start.elapsed() < TIME_LIMIT {
        if let (Some(ours), Some(theirs)) = (first.update()?, second.update()?) {
            let rollbacks = first.rollbacks + second.rollbacks;
            println!("rollbacks: {rollbacks}, checksums: {ours:016x} {theirs:016x}");
            return match () {
                () if ours != theirs => Err("the peers ended in different states".into()),
                () if rollbacks == 0 => Err("no input was ever guessed wrong".into()),
                () => Ok(()),
            };
        }
        sleep(TICK);
    }
    Err("the peers did not finish in time".into())
}
