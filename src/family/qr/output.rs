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
    /// |Ax - b|, over all the right-hand sides.
    pub residual_norm: Real,
    /// The first 8 entries of x, in row-major order.
    pub solution: Vec<Real>,
    /// For each right-hand side, if there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub residual_norms: Vec<Real>,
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
        if let Some(LeastSquares { residual_norm, solution, residual_norms }) = &self.least_squares {
            let starts = listed(solution.iter().copied().map(Figure::Real));
            let of_each = (!residual_norms.is_empty())
                .then(|| ("for each b", listed(residual_norms.iter().copied().map(Figure::Real))));
            let rows =
                [("|Ax - b|", rounded(residual_norm.0, 6))].into_iter().chain(of_each).chain([("x starts", starts)]);
            facts(document, "Least squares", rows);
        }
    }
}
