// Loaded into the measured process.
process.on("exit", () => console.log(`Peak kilobytes: ${process.resourceUsage().maxRSS}`));
