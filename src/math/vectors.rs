//! Chooses, as the program runs, how wide the vectors are that a loop is compiled for.

/// Which instructions a pass uses. All give the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(any(test, feature = "probes")), allow(dead_code, reason = "only tests and benchmarks choose"))]
pub enum Vectors {
    /// One value at a time.
    None,
    /// Those that the binary was built for: SSE2, NEON or simd128.
    Baseline,
    /// AVX2 where the processor has it.
    Wide,
    /// The same, or AVX-512 where it has that.
    #[default]
    Widest,
}

impl Vectors {
    /// Runs a pass, which must be `#[inline(always)]` to be compiled again for the wider instructions.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run<T>(self, pass: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx512vbmi2,avx512vl,avx512dq,popcnt")]
            fn with_512_bits<T>(pass: impl FnOnce() -> T) -> T {
                pass()
            }
            #[target_feature(enable = "avx2,popcnt")]
            fn with_256_bits<T>(pass: impl FnOnce() -> T) -> T {
                pass()
            }
            let has_256_bits = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
            // The processors that slow their clocks for AVX-512 are those too old to have VBMI2.
            let has_512_bits = is_x86_feature_detected!("avx512vbmi2")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512dq");
            match self {
                // SAFETY: the processor has just been found to have these instructions.
                Self::Widest if has_256_bits && has_512_bits => return unsafe { with_512_bits(pass) },
                // SAFETY: the same.
                Self::Widest | Self::Wide if has_256_bits => return unsafe { with_256_bits(pass) },
                _ => {}
            }
        }
        pass()
    }
}
