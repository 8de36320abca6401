//! Files and what is in them, within limits: text, JSON, XML, cells and PNG.

pub(crate) mod cells;
pub(crate) mod files;
pub(crate) mod image;
pub(crate) mod json;
pub(crate) mod limits;
pub(crate) mod node;
