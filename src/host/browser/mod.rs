pub mod page;
mod script;
pub mod storage;
pub mod task;
