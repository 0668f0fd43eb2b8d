//! The display's pages as the processor sees them.

use std::ops::Range;

use super::{Video, VideoMode};

const COLOUR_MEMORY: Range<u32> = 0xb8000..0xc0000;
const PLANAR_MEMORY: Range<u32> = 0xa0000..0xb0000;
/// Outside the EGA's modes, rows take turns among banks of this length.
const BANK_LENGTH: usize = 0x2000;

/// The bits that one byte holds of some pixels.
struct PixelBits {
    pixels: Range<usize>,
    /// How many of each pixel, and from which one up.
    count: usize,
    lowest: usize,
}

impl PixelBits {
    fn mask(&self) -> u8 {
        (1 << self.count) - 1
    }
}

impl Video {
    /// `None` if the address is not display memory in this mode.
    pub fn peek(&mut self, address: u32) -> Option<u8> {
        let (page, offset) = self.locate(address)?;
        match self.bits_at(offset) {
            Some(bits) if self.mode.is_planar() => {
                Some(self.planes.read(&self.pages[page][bits.pixels]))
            }
            _ => Some(self.byte(page, offset)),
        }
    }

    /// Gives false if the address is not display memory in this mode.
    pub fn poke(&mut self, address: u32, byte: u8) -> bool {
        let place = self.locate(address);
        if let Some((page, offset)) = place {
            self.set_byte(page, offset, byte);
        }
        place.is_some()
    }

    /// Takes over the bytes of another mode. Neither has planes.
    pub fn copy_memory(&mut self, old: &Self) {
        let (length, old_length) = (self.mode.page_length(), old.mode.page_length());
        for at in 0..(length * self.pages.len()).min(old_length * old.pages.len()) {
            self.set_byte(
                at / length,
                at % length,
                old.byte(at / old_length, at % old_length),
            );
        }
    }

    fn byte(&self, page: usize, offset: usize) -> u8 {
        let page = &self.pages[page];
        match self.bits_at(offset) {
            Some(bits) => page[bits.pixels.clone()].iter().fold(0, |byte, pixel| {
                byte << bits.count | pixel >> bits.lowest & bits.mask()
            }),
            None if self.mode.is_text() => page[offset],
            None => 0,
        }
    }

    fn set_byte(&mut self, page: usize, offset: usize, byte: u8) {
        let planes = self.planes;
        match self.bits_at(offset) {
            Some(bits) if self.mode.is_planar() => {
                planes.write(&mut self.page_mut(page)[bits.pixels], byte);
            }
            Some(bits) => {
                let pixels = self.page_mut(page)[bits.pixels.clone()].iter_mut();
                for (place, pixel) in pixels.rev().enumerate() {
                    let part = byte >> (place * bits.count) & bits.mask();
                    *pixel = *pixel & !(bits.mask() << bits.lowest) | part << bits.lowest;
                }
            }
            None if self.mode.is_text() => self.page_mut(page)[offset] = byte,
            None => {}
        }
    }

    /// The page, and the offset in it.
    fn locate(&self, address: u32) -> Option<(usize, usize)> {
        let memory = match self.mode.is_planar() {
            true => PLANAR_MEMORY,
            false => COLOUR_MEMORY,
        };
        let offset = memory.contains(&address).then(|| address - memory.start)? as usize;
        let length = self.mode.page_length();
        (offset / length < self.pages.len()).then_some((offset / length, offset % length))
    }

    /// `None` in a text mode, and after the last row.
    fn bits_at(&self, offset: usize) -> Option<PixelBits> {
        let (mode, width) = (self.mode, self.mode.width());
        let depth = mode.colours().ilog2() as usize;
        let (first, count, lowest) = match mode {
            _ if mode.is_text() => return None,
            _ if mode.is_planar() => (8 * offset, 1, 0),
            _ => {
                let (banks, row_length) = (mode.page_length() / BANK_LENGTH, width * depth / 8);
                let (bank, offset) = (offset / BANK_LENGTH, offset % BANK_LENGTH);
                let (row, byte) = (offset / row_length * banks + bank, offset % row_length);
                match mode {
                    // A pair of bytes has the low and the high bits of eight pixels.
                    VideoMode::Tandy640 => (row * width + byte / 2 * 8, 1, byte % 2),
                    _ => (row * width + byte * 8 / depth, depth, 0),
                }
            }
        };
        (first < width * mode.height()).then_some(PixelBits {
            pixels: first..first + 8 / count,
            count,
            lowest,
        })
    }
}
