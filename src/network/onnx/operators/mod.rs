//! ONNX's operators. Each is one row of `table`, which names its rule in `shapes`, how it `folds` constants, and the
//! form that it is costed as, where need be by a function in `forms` or `windows`. `facts` has what else is known of a result. Those all see a node as a `site`.

mod facts;
mod folds;
mod forms;
mod row;
mod shapes;
mod site;
mod table;
mod windows;

pub use row::{Fold, Operator, Reads};
pub use site::{Rejection, Site};
pub use table::{SECTIONS, operator_named};
