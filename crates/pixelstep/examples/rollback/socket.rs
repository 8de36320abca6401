//! A UDP socket that stays on this machine, and is as slow as a real network.

use std::collections::VecDeque;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use ggrs::{Message, NonBlockingSocket};

/// Each way. It outlasts the input delay, so the peers must guess and roll back.
const LATENCY: Duration = Duration::from_millis(70);

pub(crate) struct SlowSocket {
    socket: UdpSocket,
    /// Packets that have arrived, and when to hand each over.
    held: VecDeque<(Instant, SocketAddr, Message)>,
}

impl SlowSocket {
    /// Takes any free port on the loopback interface.
    pub(crate) fn bind() -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(Self {
            socket,
            held: VecDeque::new(),
        })
    }

    pub(crate) fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }
}

impl NonBlockingSocket<SocketAddr> for SlowSocket {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        let packet = postcard::to_allocvec(message).expect("a message is plain data");
        // A packet that cannot be sent is a lost packet, which ggrs sends again.
        let _ = self.socket.send_to(&packet, address);
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (now, mut packet) = (Instant::now(), [0; 4096]);
        while let Ok((length, from)) = self.socket.recv_from(&mut packet) {
            if let Ok(message) = postcard::from_bytes(&packet[..length]) {
                self.held.push_back((now + LATENCY, from, message));
            }
        }
        let due = self.held.partition_point(|&(time, ..)| time <= now);
        self.held
            .drain(..due)
            .map(|(_, from, message)| (from, message))
            .collect()
    }
}
