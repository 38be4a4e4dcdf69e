//! Expressions, for the assembler, `#if` and the state. They are kept in postfix order, so a long one takes no stack.

use std::rc::Rc;

use half::f16;
use smallvec::SmallVec;

use crate::number::Number as _;
use crate::words::quoted;

const MOST_NESTING: usize = 200;
const MOST_TERMS: usize = 1 << 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Assembler,
    C,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Number {
    Int(i64),
    Real(f64),
    /// An address in a section that has not been placed yet.
    Offset {
        section: usize,
        offset: i64,
    },
}

#[derive(Debug, Clone)]
pub enum Term {
    Number(Number),
    Name(Rc<str>),
    /// One of a source's expressions that was given a name before it could be worked out.
    Alias(usize),
    Unary(char),
    Binary(&'static str),
    /// `a ? b : c`.
    Choice,
}

/// Why an expression has no value.
#[derive(Debug, Clone)]
pub enum Failure {
    Undefined(Rc<str>),
    Invalid(String),
}

pub type Evaluated = Result<Number, Failure>;

#[derive(Debug, Clone)]
pub struct Expression {
    pub terms: SmallVec<[Term; 1]>,
    dialect: Dialect,
}

/// A longer operator comes before any that it starts with.
const OPERATORS: [&str; 18] =
    ["<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "<", ">", "+", "-", "*", "/", "%", "&", "|", "^"];

impl Dialect {
    /// The binary operators, from the loosest to the tightest.
    fn levels(self) -> &'static [&'static [&'static str]] {
        match self {
            Self::Assembler => &[
                &["||"],
                &["&&"],
                &["==", "!=", "<", "<=", ">", ">="],
                &["+", "-"],
                &["&", "|", "^"],
                &["*", "/", "%", "<<", ">>"],
            ],
            Self::C => &[
                &["||"],
                &["&&"],
                &["|"],
                &["^"],
                &["&"],
                &["==", "!="],
                &["<", "<=", ">", ">="],
                &["<<", ">>"],
                &["+", "-"],
                &["*", "/", "%"],
            ],
        }
    }

    fn truth(self, holds: bool) -> Number {
        Number::Int(if self == Self::Assembler { -i64::from(holds) } else { holds.into() })
    }
}

pub fn is_label_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '.' | '$')
}

/// The run of a label's characters that starts a text, and the rest.
pub fn split_label(text: &str) -> (&str, &str) {
    text.split_at(text.find(|character| !is_label_character(character)).unwrap_or(text.len()))
}

/// The length of the number that starts a text, by C's rule, or 0 if none does.
pub fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    if !matches!(bytes, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) {
        return 0;
    }
    let is_hexadecimal = matches!(bytes, [b'0', b'x' | b'X', ..]);
    let goes_on = |pair: &[u8]| match pair {
        [b'e' | b'E', b'+' | b'-'] => !is_hexadecimal,
        _ => pair[1].is_ascii_alphanumeric() || matches!(pair[1], b'_' | b'.'),
    };
    1 + bytes.windows(2).take_while(|pair| goes_on(pair)).count()
}

fn integer(word: &str) -> Option<i64> {
    let digits = word.trim_end_matches(['u', 'U', 'l', 'L']);
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&digits[2..], 16),
        [b'0', b'b' | b'B', ..] => (&digits[2..], 2),
        [b'0', ..] => (digits, 8),
        _ => (digits, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(u64::cast_signed)
}

struct Parser<'a> {
    rest: &'a str,
    expression: Expression,
    nesting: usize,
}

impl Parser<'_> {
    fn take(&mut self, character: char) -> bool {
        self.rest.trim_start().strip_prefix(character).map(|rest| self.rest = rest).is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim() {
            "" => format!("expected {what} at its end"),
            rest => format!("expected {what} before {}", quoted(rest)),
        }
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Result<(), String>) -> Result<(), String> {
        self.nesting += 1;
        if self.nesting > MOST_NESTING {
            return Err(format!("it nests more than {MOST_NESTING} deep"));
        }
        parse(self)?;
        self.nesting -= 1;
        Ok(())
    }

    fn choice(&mut self) -> Result<(), String> {
        self.binary(0)?;
        if self.expression.dialect == Dialect::C && self.take('?') {
            self.nested(Self::choice)?;
            if !self.take(':') {
                return Err(self.expected("a colon"));
            }
            self.nested(Self::choice)?;
            self.expression.terms.push(Term::Choice);
        }
        Ok(())
    }

    fn binary(&mut self, loosest: usize) -> Result<(), String> {
        self.unary()?;
        loop {
            self.rest = self.rest.trim_start();
            let Some(operator) = OPERATORS.into_iter().find(|operator| self.rest.starts_with(operator)) else {
                return Ok(());
            };
            let level = self.expression.dialect.levels().iter().position(|level| level.contains(&operator));
            let Some(level) = level.filter(|&level| level >= loosest) else { return Ok(()) };
            self.rest = &self.rest[operator.len()..];
            self.binary(level + 1)?;
            self.expression.terms.push(Term::Binary(operator));
        }
    }

    /// Such as `-1.5h`, whose sign belongs to the half.
    fn take_half(&mut self) -> Option<Number> {
        let unsigned = self.rest.strip_prefix('-').map_or(self.rest, str::trim_start);
        let (word, rest) = unsigned.split_at(number_length(unsigned));
        let magnitude: f64 = word.strip_suffix('h')?.parse().ok()?;
        let value = if unsigned.len() < self.rest.len() { -magnitude } else { magnitude };
        self.rest = rest;
        Some(Number::Int(f16::nearest(value).to_bits().into()))
    }

    fn unary(&mut self) -> Result<(), String> {
        self.rest = self.rest.trim_start();
        if self.expression.terms.len() >= MOST_TERMS {
            return Err("there are more than 2^16 terms".into());
        } else if self.expression.dialect == Dialect::Assembler
            && let Some(half) = self.take_half()
        {
            self.expression.terms.push(Term::Number(half));
        } else if let Some(operator) = ['-', '+', '~', '!'].into_iter().find(|&operator| self.take(operator)) {
            self.nested(Self::unary)?;
            self.expression.terms.push(Term::Unary(operator));
        } else if self.take('(') {
            self.nested(Self::choice)?;
            if !self.take(')') {
                return Err(self.expected("a closing parenthesis"));
            }
        } else {
            let term = self.leaf()?;
            self.expression.terms.push(term);
        }
        Ok(())
    }

    fn leaf(&mut self) -> Result<Term, String> {
        let length = number_length(self.rest);
        let (word, rest) = if length > 0 { self.rest.split_at(length) } else { split_label(self.rest) };
        if word.is_empty() {
            return Err(self.expected("a number or a name"));
        }
        self.rest = rest;
        let is_c = self.expression.dialect == Dialect::C;
        if length == 0 || (!is_c && numbered_label(word).is_some()) {
            return Ok(Term::Name(word.into()));
        }
        let real = || word.parse().ok().filter(|_| is_c && word.contains(['.', 'e', 'E'])).map(Number::Real);
        let number = integer(word).map(Number::Int).or_else(real);
        number.map(Term::Number).ok_or_else(|| format!("{} is not an integer of 64 bits", quoted(word)))
    }
}

/// The number in `1b` or `1f`, and whether it looks forward.
pub fn numbered_label(word: &str) -> Option<(&str, bool)> {
    let number = word.strip_suffix(['b', 'f'])?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())).then_some((number, word.ends_with('f')))
}

impl Number {
    fn is_true(self) -> Result<bool, Failure> {
        Ok(self.real()? != 0.0)
    }

    pub fn real(self) -> Result<f64, Failure> {
        match self {
            Self::Int(int) => Ok(int as f64),
            Self::Real(real) => Ok(real),
            Self::Offset { .. } => Err(Failure::Invalid("an address is not known before linking".into())),
        }
    }

    pub fn int(self) -> Result<i64, Failure> {
        match self {
            Self::Int(int) => Ok(int),
            other => Err(Failure::Invalid(format!("expected an integer, and not the real number {:?}", other.real()?))),
        }
    }
}

fn compare<T: PartialOrd>(operator: &str, left: T, right: T) -> Option<bool> {
    match operator {
        "==" => Some(left == right),
        "!=" => Some(left != right),
        "<" => Some(left < right),
        "<=" => Some(left <= right),
        ">" => Some(left > right),
        ">=" => Some(left >= right),
        _ => None,
    }
}

impl Expression {
    pub fn parse(text: &str, dialect: Dialect) -> Result<Self, String> {
        let mut parser = Parser { rest: text, expression: Self { terms: SmallVec::new(), dialect }, nesting: 0 };
        let parsed = parser.choice().and_then(|()| match parser.rest.trim() {
            "" => Ok(()),
            _ => Err(parser.expected("an operator")),
        });
        parsed.map_err(|problem| format!("in the expression {}, {problem}", quoted(text.trim())))?;
        Ok(parser.expression)
    }

    pub fn constant(value: i64) -> Self {
        Self { terms: [Term::Number(Number::Int(value))].into(), dialect: Dialect::Assembler }
    }

    /// `leaf` gives the value of a name, an alias or an offset. An operand that C would skip may fail.
    pub fn evaluate(&self, mut leaf: impl FnMut(&Term) -> Evaluated) -> Evaluated {
        let mut stack: SmallVec<[Evaluated; 8]> = SmallVec::new();
        for term in &self.terms {
            let mut pop = || stack.pop().expect("the parser gives each operator its operands");
            let value = match term {
                Term::Number(number @ (Number::Int(_) | Number::Real(_))) => Ok(*number),
                Term::Number(_) | Term::Name(_) | Term::Alias(_) => leaf(term),
                Term::Unary(operator) => pop().and_then(|operand| unary(*operator, operand)),
                Term::Binary(operator) => {
                    let right = pop();
                    pop().and_then(|left| self.binary(operator, left, right))
                }
                Term::Choice => {
                    let otherwise = pop();
                    let then = pop();
                    pop().and_then(Number::is_true).and_then(|holds| if holds { then } else { otherwise })
                }
            };
            stack.push(value);
        }
        stack.pop().expect("an expression has a term")
    }

    fn binary(&self, operator: &str, left: Number, right: Evaluated) -> Evaluated {
        use Number::{Int, Offset, Real};
        match operator {
            "&&" => return Ok(Int((left.is_true()? && right?.is_true()?).into())),
            "||" => return Ok(Int((left.is_true()? || right?.is_true()?).into())),
            _ => {}
        }
        match (left, operator, right?) {
            (Int(left), _, Int(right)) => self.of_integers(operator, left, right),
            (Offset { section, offset }, "+", Int(step)) | (Int(step), "+", Offset { section, offset }) => {
                Ok(Offset { section, offset: offset.wrapping_add(step) })
            }
            (Offset { section, offset }, "-", Int(step)) => Ok(Offset { section, offset: offset.wrapping_sub(step) }),
            (Offset { section, offset }, "-", Offset { section: other, offset: start }) if section == other => {
                Ok(Int(offset.wrapping_sub(start)))
            }
            (left, _, right) => {
                let (left, right) = (left.real()?, right.real()?);
                match (operator, compare(operator, left, right)) {
                    (_, Some(holds)) => Ok(self.dialect.truth(holds)),
                    ("+", _) => Ok(Real(left + right)),
                    ("-", _) => Ok(Real(left - right)),
                    ("*", _) => Ok(Real(left * right)),
                    ("/", _) => Ok(Real(left / right)),
                    ("%", _) => Ok(Real(left % right)),
                    _ => Err(Failure::Invalid(format!("{operator} takes only integers"))),
                }
            }
        }
    }

    fn of_integers(&self, operator: &str, left: i64, right: i64) -> Evaluated {
        let shift = u32::try_from(right).unwrap_or(u32::MAX);
        Ok(Number::Int(match operator {
            "/" | "%" if right == 0 => return Err(Failure::Invalid("it divides by zero".into())),
            "+" => left.wrapping_add(right),
            "-" => left.wrapping_sub(right),
            "*" => left.wrapping_mul(right),
            "/" => left.wrapping_div(right),
            "%" => left.wrapping_rem(right),
            "&" => left & right,
            "|" => left | right,
            "^" => left ^ right,
            "<<" => left.unbounded_shl(shift),
            ">>" if self.dialect == Dialect::C => left.unbounded_shr(shift),
            ">>" => left.cast_unsigned().unbounded_shr(shift).cast_signed(),
            _ => return Ok(self.dialect.truth(compare(operator, left, right) == Some(true))),
        }))
    }
}

fn unary(operator: char, operand: Number) -> Evaluated {
    match (operator, operand) {
        ('+', _) => Ok(operand),
        ('-', Number::Int(int)) => Ok(Number::Int(int.wrapping_neg())),
        ('-', _) => Ok(Number::Real(-operand.real()?)),
        ('~', _) => Ok(Number::Int(!operand.int()?)),
        _ => Ok(Number::Int((!operand.is_true()?).into())),
    }
}

/// The message for a symbol that is needed, and that no source defines.
pub fn not_linked(name: &Rc<str>) -> String {
    format!("{}; if another source has it, give that with --link", Failure::Undefined(Rc::clone(name)))
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            // A numbered label has its turn after a space.
            Self::Undefined(name) => write!(f, "{} is not defined", quoted(name.split(' ').next().unwrap_or(name))),
            Self::Invalid(problem) => f.write_str(problem),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str, dialect: Dialect) -> Option<Number> {
        Expression::parse(text, dialect).ok()?.evaluate(|_| Err(Failure::Undefined("x".into()))).ok()
    }

    #[test]
    fn the_two_dialects_differ_as_the_manual_says() {
        for (text, assembler, c) in [
            ("1 + 2 << 3", 17, 24),
            ("6 & 3 + 1", 3, 4),
            ("2 > 1", -1, 1),
            ("-8 >> 62", 3, -1),
            ("-7 / 2 + 010 + 0b11 + 0xe-1", 21, 21),
            ("0 && 1 / 0 || 5", 1, 1),
        ] {
            assert_eq!(value(text, Dialect::Assembler), Some(Number::Int(assembler)), "{text}");
            assert_eq!(value(text, Dialect::C), Some(Number::Int(c)), "{text}");
        }
        assert_eq!(value("-1.5h", Dialect::Assembler), Some(Number::Int(0xbe00)));
        assert_eq!(value("0 ? x : 7 / 2 / 2.0", Dialect::C), Some(Number::Real(1.5)));
        assert_eq!(value(&"(".repeat(100_000), Dialect::C), None);
    }
}
