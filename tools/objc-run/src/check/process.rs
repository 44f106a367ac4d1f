//! The images that a program would start with under objc-run, and what they would bind to.

use super::image::Image;
use crate::failure::Failure;
use crate::headers::{Headers, OWN_FILE, Unreadable};
use crate::loader::Listing;
use crate::runtime::{Installation, LIBOBJC2_STAND_IN, RUNTIME};
use std::path::{Path, PathBuf};

pub struct Process {
    /// The program, and then its libraries in the order in which symbols are looked up.
    pub images: Vec<Image>,
    pub installation: Installation,
    /// The libraries that the loader did not find.
    pub missing_libraries: Vec<String>,
    /// What the loader said, if it gave up or would give up.
    pub loader_errors: Vec<String>,
    /// The runtime that the program gets when it is started without objc-run.
    pub unaided_runtime: Option<Image>,
}

pub fn unreadable(path: &Path, reason: Unreadable) -> Failure {
    Failure::own(format!("cannot check {}: {reason}", path.display()))
}

fn read(path: &Path) -> Result<Image, Failure> {
    Image::read(path).map_err(|reason| unreadable(path, reason))
}

impl Process {
    pub fn of(program: &Path, is_privileged: bool) -> Result<Self, Failure> {
        let mut images = vec![read(program)?];
        // The loader that the file names could be any program, so this machine's is asked.
        let own = Path::new(OWN_FILE);
        let own_headers = Headers::read(own).map_err(|reason| unreadable(own, reason))?;
        let loader = own_headers.loader().expect("objc-run is linked dynamically");

        // The loader ignores the search path of a privileged program.
        let no_search_path = is_privileged.then(|| ("LD_LIBRARY_PATH", "".into()));
        let unaided = Listing::of(program, loader, no_search_path.as_slice())?;
        let unaided_runtime = (unaided.libraries.iter())
            .filter(|library| library.name == RUNTIME || library.name == LIBOBJC2_STAND_IN)
            .filter_map(|library| Image::read(library.path.as_ref()?).ok())
            .find(|image| image.contains_runtime);

        let installation = Installation::find()?;
        let variables = installation.variables(unaided.has(LIBOBJC2_STAND_IN))?;
        let listing = Listing::of(program, loader, &variables)?;
        let mut loader_errors = listing.complaints;
        loader_errors.retain(|line| !line.contains("no version information available"));
        if listing.libraries.is_empty() && loader_errors.is_empty() {
            loader_errors.push("it crashed, so a library is damaged or cut short".into());
        }
        let mut missing_libraries = Vec::new();
        for library in listing.libraries {
            match library.path {
                Some(path) => images.push(read(&path)?),
                None => missing_libraries.push(library.name.to_string_lossy().into_owned()),
            }
        }
        missing_libraries.sort();
        missing_libraries.dedup();
        // The stand-in for libobjc2 calls that runtime's entry point, but has no Objective-C.
        let stand_in = installation.library(LIBOBJC2_STAND_IN);
        images.iter_mut().filter(|image| image.is(&stand_in)).for_each(|image| image.abis.clear());
        Ok(Self { images, installation, missing_libraries, loader_errors, unaided_runtime })
    }

    /// The image to which a reference to `symbol` would bind.
    pub fn definer(&self, symbol: &str) -> Option<&Image> {
        self.images.iter().find(|image| image.exports.contains(symbol))
    }

    pub fn is_ours(&self, image: &Image) -> bool {
        image.is(&self.installation.library(RUNTIME))
    }

    pub fn runtime(&self) -> Option<&Image> {
        self.definer("objc_getClass")
    }

    pub fn blocks_runtime(&self) -> Option<&Image> {
        self.definer("_Block_copy")
    }

    pub fn foundations(&self) -> impl Iterator<Item = &Image> {
        self.images.iter().filter(|image| image.is_foundation())
    }

    /// Whether every library was found. If not, a symbol that seems to be missing may not be.
    pub fn is_complete(&self) -> bool {
        self.missing_libraries.is_empty() && self.images.len() > 1
    }

    /// Each symbol that no image defines, with the image that needs it.
    pub fn unresolved(&self) -> Vec<(&Image, &str)> {
        let imports = self
            .images
            .iter()
            .flat_map(|image| image.imports.iter().map(move |symbol| (image, symbol.as_str())));
        imports.filter(|(_, symbol)| self.is_complete() && self.definer(symbol).is_none()).collect()
    }

    /// Whether a symbol that no image defines is one that a runtime should have supplied.
    pub fn is_runtime_symbol(&self, symbol: &str) -> bool {
        const PREFIXES: [&str; 10] = [
            "objc_",
            "class_",
            "object_",
            "method_",
            "sel_",
            "protocol_",
            "ivar_",
            "imp_",
            "sarray_",
            "Block_",
        ];
        let has_prefix = |prefix: &&str| symbol.trim_start_matches('_').starts_with(prefix);
        let is_program_metadata =
            symbol.starts_with("__objc_class_name_") || symbol.starts_with("__objc_ivar_offset_");
        self.unaided_runtime.as_ref().is_some_and(|runtime| runtime.exports.contains(symbol))
            || PREFIXES.iter().any(has_prefix) && !is_program_metadata
    }

    /// The runtime symbols that the images need and this runtime lacks, in order of name.
    pub fn missing_symbols(&self) -> Vec<(String, PathBuf)> {
        let mut missing: Vec<_> = (self.unresolved().into_iter())
            .filter(|(_, symbol)| self.is_runtime_symbol(symbol))
            .map(|(image, symbol)| (symbol.to_owned(), image.path.clone()))
            .collect();
        missing.sort();
        missing
    }
}
