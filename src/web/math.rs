//! The browser's own versions of the larger maths functions. The linker takes these in place of
//! Rust's, whose tables would add about 8 KB to the download. Browsers may differ in their last digit.

use js_sys::Math;

macro_rules! borrow {
    ($($name:ident($($argument:ident),*);)*) => {$(
        // SAFETY: each has the signature and the meaning of the C function whose name it takes.
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: f64),*) -> f64 {
            Math::$name($($argument),*)
        }
    )*};
}

borrow! {
    sin(x);
    cos(x);
    log(x);
    log2(x);
    log10(x);
    pow(x, y);
}
