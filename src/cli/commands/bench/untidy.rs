//! Text as if typed or pasted: indented, unevenly spaced, with trailing blanks and blank lines.

/// Makes the same slips in the same text, however that is divided.
#[derive(Default)]
pub struct Typist {
    /// A generator of its own, so that no update of a crate changes the workload.
    state: u64,
    text: Vec<u8>,
}

impl Typist {
    /// The next of the text, with slips that change no case.
    pub fn retype(&mut self, tidy: &[u8]) -> &[u8] {
        const LINE_ENDS: [&str; 8] = ["\n", "\n", "\n", " \n", "  \n", "\n\t", " \n  ", "\n\n"];
        self.text.clear();
        for &byte in tidy {
            self.state = (self.state.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1);
            match (byte, (self.state >> 58) as usize) {
                (b'\n', roll) => self.text.extend(LINE_ENDS[roll / 8].bytes()),
                (b' ', 0) => self.text.extend(b"  "),
                (b' ', 1) => self.text.push(b'\t'),
                _ => self.text.push(byte),
            }
        }
        &self.text
    }
}
