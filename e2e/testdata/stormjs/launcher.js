// Runs a script as launchers written in Node do, with sockets for its input and output.

const child = require("child_process").spawn("node", process.argv.slice(2), { stdio: ["pipe", "pipe", "inherit"] });
process.stdin.pipe(child.stdin);
child.stdout.pipe(process.stdout);
child.on("close", (status) => process.exit(status));
