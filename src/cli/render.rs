#[derive(clap::Args)]
pub struct Args {}
impl Args {
    pub fn run(self) -> super::Outcome {
        todo!()
    }
}
