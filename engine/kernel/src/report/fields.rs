//! Little-endian fields, as the record and the table file hold them.

use fourmen_rules::Board;

/// Reads fields off the front of some bytes; `None` when they run out.
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (field, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*field)
    }

    pub fn u8(&mut self) -> Option<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn u16(&mut self) -> Option<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Option<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub fn u64(&mut self) -> Option<u64> {
        self.bytes().map(u64::from_le_bytes)
    }

    /// The files and then the ranks, as u32.
    pub fn board(&mut self) -> Option<Board> {
        Board::new(self.u32()?.try_into().ok()?, self.u32()?.try_into().ok()?).ok()
    }

    /// Text padded with zeros to `N` bytes.
    pub fn text<const N: usize>(&mut self) -> Option<String> {
        let bytes = self.bytes::<N>()?;
        Some(
            str::from_utf8(&bytes)
                .ok()?
                .trim_end_matches('\0')
                .to_owned(),
        )
    }
}

/// `text` cut or padded with zeros to `N` bytes.
pub fn padded<const N: usize>(text: &str) -> [u8; N] {
    std::array::from_fn(|i| text.as_bytes().get(i).copied().unwrap_or(0))
}
