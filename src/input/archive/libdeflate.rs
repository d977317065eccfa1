//! libdeflate, which unpacks a whole gzip member much faster than a streaming decoder can. Its safe
//! wrapper does not tell how many bytes a member had, which is what checks a guess.
#![allow(unsafe_code)]

use std::ptr::NonNull;

use libdeflate_sys as sys;

pub struct Inflater(NonNull<sys::libdeflate_decompressor>);

impl Inflater {
    /// `None` if there is no memory for it.
    pub fn new() -> Option<Self> {
        // SAFETY: It has no preconditions.
        NonNull::new(unsafe { sys::libdeflate_alloc_decompressor() }).map(Self)
    }

    /// The length of the text, if `member` is exactly one sound member and `text` has room for it.
    pub fn unpack(&mut self, member: &[u8], text: &mut [u8]) -> Option<usize> {
        let (mut read, mut written) = (0, 0);
        // SAFETY: The decompressor is live and ours alone. Each pointer comes with its slice's
        // length, within which libdeflate stays on any input.
        let result = unsafe {
            sys::libdeflate_gzip_decompress_ex(
                self.0.as_ptr(),
                member.as_ptr().cast(),
                member.len(),
                text.as_mut_ptr().cast(),
                text.len(),
                &mut read,
                &mut written,
            )
        };
        let is_sound = result == sys::libdeflate_result_LIBDEFLATE_SUCCESS;
        (is_sound && read == member.len()).then_some(written)
    }
}

impl Drop for Inflater {
    fn drop(&mut self) {
        // SAFETY: It came from `libdeflate_alloc_decompressor`, and is freed only here.
        unsafe { sys::libdeflate_free_decompressor(self.0.as_ptr()) }
    }
}
