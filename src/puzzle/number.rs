//! Exact decimals, so that 26.6 - 26.3 is 0.3.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Sub};

const WHOLE_DIGITS: usize = 15;
const DECIMALS: usize = 9;
const ONE: i128 = 10i128.pow(DECIMALS as u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(8))]
pub struct Number(i128);

impl Number {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(ONE);
    /// The least by which two numbers can differ.
    pub const STEP: Self = Self(1);
    pub const LIMIT: &str = "a number has at most 15 digits before the point and 9 after it";

    pub const fn whole(number: i64) -> Self {
        Self(number as i128 * ONE)
    }

    /// Reads digits with at most one point. `None` past [`Self::LIMIT`].
    pub fn parse(digits: &str) -> Option<Self> {
        let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
        let (whole, decimals) = (whole.trim_start_matches('0'), decimals.trim_end_matches('0'));
        if whole.len() > WHOLE_DIGITS || decimals.len() > DECIMALS {
            return None;
        }
        let mut all = whole.chars().chain(decimals.chars());
        let number = all.try_fold(0, |sum, digit| Some(sum * 10 + i128::from(digit.to_digit(10)?)))?;
        Some(Self(number * 10i128.pow((DECIMALS - decimals.len()) as u32)))
    }

    /// The length in bytes of the number that `text` starts with.
    pub fn prefix(text: &str) -> usize {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let whole = digits(text);
        match text[whole..].strip_prefix('.').map(digits) {
            Some(decimals @ 1..) if whole > 0 => whole + 1 + decimals,
            _ => whole,
        }
    }

    pub fn as_whole(self) -> Option<i64> {
        (self.0 % ONE == 0).then(|| i64::try_from(self.0 / ONE).ok())?
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// Whether it is within [`Self::LIMIT`].
    pub fn fits(self) -> bool {
        self.0.abs() < ONE * 10i128.pow(WHOLE_DIGITS as u32)
    }

    /// What is left over, from 0 up, after whole multiples of the divisor.
    pub fn modulo(self, divisor: Self) -> Self {
        Self(self.0.rem_euclid(divisor.0))
    }

    /// The product, if it is exact and within the limit.
    pub fn times(self, other: Self) -> Option<Self> {
        self.scaled(other.0, ONE)
    }

    /// `self * times / over`, if that is exact and within the limit.
    pub fn scaled(self, times: impl Into<i128>, over: impl Into<i128>) -> Option<Self> {
        let (product, over) = (self.0.checked_mul(times.into())?, over.into());
        Some(Self(product.checked_div(over)?)).filter(|result| result.fits() && product % over == 0)
    }
}

impl Add for Number {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Number {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// For a product that is known to be exact (see [`Number::times`]).
impl Mul for Number {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0 / ONE)
    }
}

impl Sum for Number {
    fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
        numbers.fold(Self::ZERO, Add::add)
    }
}

impl Neg for Number {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.abs());
        let text = format!("{sign}{}.{:0DECIMALS$}", size / ONE, size % ONE);
        out.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}
