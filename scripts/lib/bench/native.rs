//! The native side of the device benchmark. It takes a number of threads, and prints its rates as JSON.

use roofline_kernels::peak::{FEW_CHAINS, MANY_CHAINS, multiply_adds};
use roofline_kernels::vector::{Lanes, Number};
use std::hint::black_box;
use std::sync::Barrier;
use std::time::Instant;

const REPEATS: usize = 7;
/// As many as the page sweeps up to.
const STREAM_BYTES: usize = 384 << 20;

#[cfg(not(target_feature = "avx"))]
type Widest = <f32 as Number>::Vector;
#[cfg(target_feature = "avx")]
use x86::Widest;

/// In intrinsics, because for AVX-512 the compiler turns loops over lanes into code that is many times slower.
/// They are safe to call, since the build is for a machine that has them.
#[cfg(target_feature = "avx")]
mod x86 {
    use super::Lanes;
    #[cfg(all(target_feature = "fma", not(target_feature = "avx512f")))]
    use std::arch::x86_64::_mm256_fmadd_ps as madd;
    #[cfg(not(target_feature = "avx512f"))]
    use std::arch::x86_64::{
        __m256 as Register, _mm256_add_ps as add, _mm256_mul_ps as mul, _mm256_set1_ps as splat,
    };
    #[cfg(target_feature = "avx512f")]
    use std::arch::x86_64::{
        __m512 as Register, _mm512_add_ps as add, _mm512_fmadd_ps as madd, _mm512_mul_ps as mul,
        _mm512_set1_ps as splat,
    };
    use std::ops::{Add, Mul};

    #[derive(Clone, Copy)]
    pub struct Widest(Register);

    impl Add for Widest {
        type Output = Self;

        fn add(self, other: Self) -> Self {
            Self(unsafe { add(self.0, other.0) })
        }
    }

    impl Mul for Widest {
        type Output = Self;

        fn mul(self, other: Self) -> Self {
            Self(unsafe { mul(self.0, other.0) })
        }
    }

    impl Lanes for Widest {
        const LANES: usize = size_of::<Register>() / size_of::<f32>();

        fn all(value: f64) -> Self {
            Self(unsafe { splat(value as f32) })
        }

        fn total(self) -> f64 {
            let lanes: [f32; Self::LANES] = unsafe { std::mem::transmute(self.0) };
            lanes.into_iter().map(f64::from).sum()
        }

        fn madd(self, factor: Self, term: Self) -> Self {
            #[cfg(target_feature = "fma")]
            return Self(unsafe { madd(self.0, factor.0, term.0) });
            #[cfg(not(target_feature = "fma"))]
            return self * factor + term;
        }
    }
}

/// The best of several repeats. Each thread makes a job, which returns the work that it did.
fn rate<Job: FnMut() -> f64>(threads: usize, make: impl Fn() -> Job + Sync) -> f64 {
    let barrier = Barrier::new(threads);
    let repeats = || {
        let mut job = make();
        [(); REPEATS].map(|()| {
            barrier.wait();
            let (start, work) = (Instant::now(), job());
            barrier.wait();
            threads as f64 * work / start.elapsed().as_secs_f64()
        })
    };
    let all: Vec<_> = std::thread::scope(|scope| {
        let running: Vec<_> = (0..threads).map(|_| scope.spawn(repeats)).collect();
        running.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    (0..REPEATS).map(|at| all.iter().map(|rates| rates[at]).fold(f64::INFINITY, f64::min)).fold(0.0, f64::max)
}

fn peak<V: Lanes>(threads: usize) -> f64 {
    let kernels = [
        multiply_adds::<V, FEW_CHAINS, true>,
        multiply_adds::<V, MANY_CHAINS, true>,
        multiply_adds::<V, FEW_CHAINS, false>,
        multiply_adds::<V, MANY_CHAINS, false>,
    ];
    kernels
        .map(|kernel| rate(threads, || || (0..200).map(|_| kernel()).sum()))
        .into_iter()
        .fold(0.0, f64::max)
}

/// STREAM's triad, in fp64 and counted as STREAM counts it, with whatever vectors the compiler likes.
fn triad(threads: usize) -> f64 {
    let length = (STREAM_BYTES / threads).max(32 << 20) / 24;
    rate(threads, || {
        let (mut a, b, c) = (vec![1.0; length], vec![2.0; length], vec![0.5; length]);
        move || {
            for ((a, b), c) in a.iter_mut().zip(black_box(&b)).zip(black_box(&c)) {
                *a = b + 3.0 * c;
            }
            black_box(&mut a);
            24.0 * length as f64
        }
    })
}

fn main() {
    let threads = std::env::args().nth(1).and_then(|text| text.parse().ok()).unwrap_or(1);
    println!(
        r#"{{"triad":{},"peak":{},"widest":{},"bits":{}}}"#,
        triad(threads),
        peak::<<f32 as Number>::Vector>(threads),
        peak::<Widest>(threads),
        32 * Widest::LANES
    );
}
