//! `dungeon check`

#[derive(clap::Args)]
pub struct Check {}

impl Check {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("check is not built yet")
    }
}
