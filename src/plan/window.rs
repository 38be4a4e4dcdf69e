//! A kernel that slides along one axis, in a convolution or a pool.

/// Of an input, along one axis or in all.
pub const MOST_SIZE: u64 = 1 << 32;
/// Of a kernel, a stride, a dilation or a padding.
pub const MOST_EXTENT: u64 = 1 << 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Window {
    /// Of the input.
    pub size: u64,
    pub kernel: u64,
    pub stride: u64,
    pub dilation: u64,
    pub padding_before: u64,
    pub padding_after: u64,
    /// Of a transposed convolution.
    pub output_padding: u64,
}

impl Window {
    /// The row axis of one-dimensional work.
    pub const UNIT: Self =
        Self { size: 1, kernel: 1, stride: 1, dilation: 1, padding_before: 0, padding_after: 0, output_padding: 0 };

    pub fn is_in_range(&self) -> bool {
        (1..=MOST_SIZE).contains(&self.size)
            && [self.kernel, self.stride, self.dilation].iter().all(|extent| (1..=MOST_EXTENT).contains(extent))
            && self.padding_before.max(self.padding_after).max(self.output_padding) <= MOST_EXTENT
    }

    /// 0 if there are none.
    pub fn outputs(&self, is_transposed: bool) -> u64 {
        let kernel_span = (self.kernel - 1) * self.dilation + 1;
        let padding = self.padding_before + self.padding_after;
        if is_transposed {
            ((self.size - 1) * self.stride + kernel_span + self.output_padding).saturating_sub(padding)
        } else {
            (self.size + padding).checked_sub(kernel_span).map_or(0, |room| room / self.stride + 1)
        }
    }
}
