//! `pack INPUT.wasm OUTPUT` compresses a module for `src/unpack.ts`.
//!
//! Instructions repeat far more often than their operands do, so each kind of operand goes into a
//! stream of its own. The tables of [`rule`] and [`sequel`], the streams' starts and the streams
//! are then compressed with LZMA. Nothing is parsed: any bytes come back as they were.

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;

use lzma_rust2::{LzmaOptions, LzmaWriter};

const STREAMS: usize = 24;
/// Marks an instruction that has a second byte before its operand.
const TWO_BYTES: u8 = 64;
/// Marks one whose stream also depends on the instruction after it.
const BY_SEQUEL: u8 = 128;

/// The stream for an instruction's operand. Stream 0 has the instructions, and all else.
fn rule(opcode: u8) -> u8 {
    match opcode {
        0x28..=0x3e => 1 | TWO_BYTES, // loads and stores
        0x21 | 0x22 => 2,             // local.set and local.tee
        0x42 => 3,                    // i64.const
        0x10 => 4,                    // call
        0x0c | 0x0d => 5,             // branches
        0x20 => 8 | BY_SEQUEL,        // local.get
        0x41 => 16 | BY_SEQUEL,       // i32.const
        _ => 0,
    }
}

/// What an instruction adds to the stream of one before it that is marked [`BY_SEQUEL`].
fn sequel(opcode: u8) -> u8 {
    match opcode {
        0x28..=0x35 => 1, // loads
        0x36..=0x3e => 2, // stores
        0x20 => 3,        // local.get
        0x21 | 0x22 => 4, // local.set and local.tee
        0x41 => 5,        // i32.const
        0x10 => 6,        // call
        0x6a => 7,        // i32.add
        _ => 0,
    }
}

fn split(mut module: &[u8]) -> Vec<u8> {
    let mut streams = [const { Vec::<u8>::new() }; STREAMS];
    while let [opcode, ..] = *module {
        let rule = rule(opcode);
        let length = module.len().min(1 + usize::from(rule & TWO_BYTES != 0));
        streams[0].extend(&module[..length]);
        module = &module[length..];
        if rule == 0 {
            continue;
        }
        // A number's last byte is its first below 128.
        let last = module.iter().position(|&byte| byte < 0x80);
        let (operand, rest) = module.split_at(last.map_or(module.len(), |at| at + 1));
        let next = rest.first().filter(|_| rule & BY_SEQUEL != 0);
        let stream = rule % TWO_BYTES + next.map_or(0, |&it| sequel(it));
        streams[usize::from(stream)].extend(operand);
        module = rest;
    }
    // The last instruction needs a sequel too.
    streams[0].push(0);

    let mut head = Vec::from_iter((0..=255).map(rule).chain((0..=255).map(sequel)));
    let mut start = head.len() + 4 * STREAMS;
    for stream in &streams {
        head.extend((start as u32).to_le_bytes());
        start += stream.len();
    }
    [head, streams.concat()].concat()
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, input, output] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: pack INPUT.wasm OUTPUT".into());
    };
    let bytes = split(&fs::read(input)?);
    // `lzma.ts` knows only these contexts.
    let options = LzmaOptions {
        lc: 1,
        lp: 0,
        pb: 0,
        nice_len: 273,
        dict_size: 1 << 22,
        ..LzmaOptions::with_preset(9)
    };
    let length = Some(bytes.len() as u64);
    let mut writer = LzmaWriter::new_use_header(File::create(output)?, &options, length)?;
    writer.write_all(&bytes)?;
    writer.finish()?;
    Ok(())
}
