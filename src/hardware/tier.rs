use crate::keyword::keywords;

keywords! {
    /// Where an operand lives, nearest the compute unit first. A tier also names the link that
    /// leads from it towards the compute unit: `Host` is PCIe.
    pub enum Tier {
        Sram = "sram",
        Hbm = "hbm",
        Host = "host",
        Disk = "disk",
    }
}
