pub mod page;
pub mod storage;
pub mod task;
