//! Compression and UTF-16, recognised by content.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

const BUFFER: usize = 128 << 10;
/// Lets through what `zstd --long=31` writes.
const ZSTD_WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };

type Reader = Box<dyn Read + Send>;

/// How an input is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// As the readers take it.
    Plain,
    /// One or more gzip members.
    Gzip,
    /// One or more zstd frames.
    Zstd,
    /// UTF-16 with a byte-order mark.
    Utf16,
}

impl Encoding {
    /// The encoding of an input that starts with `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0x1F, 0x8B, ..] => Self::Gzip,
            // A frame, or the skippable one that `pzstd` puts first.
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Self::Zstd,
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => Self::Utf16,
            _ => Self::Plain,
        }
    }
}

/// Unpacks `reader` if it is an archive, and transcodes what comes out if that is UTF-16. Also gives
/// whether it was.
pub fn decode(reader: Reader) -> io::Result<(Reader, bool)> {
    let (encoding, reader) = sniff(reader)?;
    let (encoding, reader) = match encoding {
        Encoding::Gzip => {
            let decoder = MultiGzDecoder::new(BufReader::with_capacity(BUFFER, reader));
            sniff(Box::new(Archive {
                decoder,
                kind: "gzip",
            }))?
        }
        Encoding::Zstd => {
            let mut decoder = zstd::Decoder::new(reader)?;
            decoder.window_log_max(ZSTD_WINDOW_LOG)?;
            sniff(Box::new(Archive {
                decoder,
                kind: "zstd",
            }))?
        }
        Encoding::Plain | Encoding::Utf16 => (encoding, reader),
    };
    if encoding != Encoding::Utf16 {
        return Ok((reader, false));
    }
    let transcoder = DecodeReaderBytesBuilder::new().build_with_buffer(reader, vec![0; BUFFER])?;
    Ok((Box::new(transcoder), true))
}

/// Looks at the first bytes, and puts them back.
fn sniff(mut reader: Reader) -> io::Result<(Encoding, Reader)> {
    let mut start = Vec::new();
    reader.by_ref().take(4).read_to_end(&mut start)?;
    Ok((
        Encoding::of(&start),
        Box::new(Cursor::new(start).chain(reader)),
    ))
}

/// A decoder whose errors say what they mean.
struct Archive<R> {
    decoder: R,
    kind: &'static str,
}

impl<R: Read> Read for Archive<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|error| {
            let message = match error.kind() {
                _ if error.raw_os_error().is_some() => return error,
                io::ErrorKind::Interrupted => return error,
                io::ErrorKind::UnexpectedEof => format!("the {} data is cut short", self.kind),
                _ => format!(
                    "the {} data is corrupt ({error}), so its answers may be wrong",
                    self.kind
                ),
            };
            io::Error::new(error.kind(), message)
        })
    }
}
