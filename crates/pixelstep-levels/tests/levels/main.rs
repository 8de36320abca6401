//! Loads levels through the public API.

mod corpus;
