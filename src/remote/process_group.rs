//! Starts a shell command so that neither it nor its children can outlive this program, however that ends.

pub use platform::ProcessGroup;

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A shell that leads the process group, and kills all of it once the pipe from here closes.
    /// The system closes that pipe even when this program is killed outright.
    pub struct ProcessGroup(Child);

    impl ProcessGroup {
        pub fn start(
            line: &str,
            configure: impl FnOnce(&mut Command),
        ) -> io::Result<(Self, Child)> {
            let mut guard = Command::new("/bin/sh");
            guard
                .args(["-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"])
                .process_group(0);
            let process_group = Self(
                guard
                    .stdin(Stdio::piped())
                    .stdout(Stdio::null())
                    .stderr(Stdio::null())
                    .spawn()?,
            );
            let mut command = Command::new("/bin/sh");
            configure(
                command
                    .arg("-c")
                    .arg(line)
                    .process_group(process_group.0.id() as i32),
            );
            Ok((process_group, command.spawn()?))
        }
    }

    impl Drop for ProcessGroup {
        /// Waiting closes the pipe first.
        fn drop(&mut self) {
            _ = self.0.wait();
        }
    }
}

#[cfg(not(any(unix, windows)))]
mod platform {
    use std::io;
    use std::process::{Child, Command};

    /// Stands in for a process group on a host that cannot start programs.
    pub enum ProcessGroup {}

    impl ProcessGroup {
        pub fn start(_: &str, _: impl FnOnce(&mut Command)) -> io::Result<(Self, Child)> {
            Err(io::ErrorKind::Unsupported.into())
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    /// A job object, whose processes the system kills when its last handle closes.
    pub struct ProcessGroup {
        _job: Job,
    }

    impl ProcessGroup {
        pub fn start(
            line: &str,
            configure: impl FnOnce(&mut Command),
        ) -> io::Result<(Self, Child)> {
            let job =
                Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            let mut command = Command::new("cmd");
            // Without /D, it would first run the registry's AutoRun commands, which may print.
            configure(
                command
                    .args(["/D", "/S", "/C"])
                    .raw_arg(format!("\"{line}\"")),
            );
            let mut child = command.spawn()?;
            job.assign_process(child.as_raw_handle() as isize)
                .inspect_err(|_| _ = child.kill())?;
            Ok((Self { _job: job }, child))
        }
    }
}
