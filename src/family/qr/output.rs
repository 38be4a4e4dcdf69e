//! What a QR's record holds once the kernel has run.

use schemars::JsonSchema;
use serde::Serialize;

use crate::param::{Figure, Real};
use crate::report::document::Document;
use crate::report::view::figures::listed;
use crate::report::view::shares::facts;
use crate::report::{Output, Record};
use crate::words::rounded;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Factorized {
    pub residual: Real,
    /// The first 8. A lone task has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r_diagonal: Option<Vec<Real>>,
    #[serde(flatten)]
    pub least_squares: Option<LeastSquares>,
}

/// With `--rhs`.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct LeastSquares {
    /// |Ax - b|
    pub residual_norm: Real,
    /// The first 8 entries of x.
    pub solution: Vec<Real>,
}

impl Output for Factorized {
    fn show(&self, document: &mut Document, _: &Record) {
        let residual = ("residual", format!("{:.1e}  (|Rx| against |Ax|; about 1e-16 is rounding)", self.residual.0));
        match &self.r_diagonal {
            Some(diagonal) => facts(
                document,
                "R",
                [residual, ("diagonal starts", listed(diagonal.iter().copied().map(Figure::Real)))],
            ),
            None => facts(document, "Run on seeded data", [residual]),
        }
        if let Some(LeastSquares { residual_norm, solution }) = &self.least_squares {
            let starts = listed(solution.iter().copied().map(Figure::Real));
            facts(document, "Least squares", [("|Ax - b|", rounded(residual_norm.0, 6)), ("x starts", starts)]);
        }
    }
}
