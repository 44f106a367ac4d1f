//! The ELF images of the process, as the dynamic loader sees them.
//!
//! The dynamic loader has locks of its own and runs constructors under them, so no function here
//! may call it while a runtime lock is held.

use super::lock::{assert_none_held, holding_off_forks};
use super::text::{Str, Text};
use libc::dl_phdr_info;
use std::ffi::{CStr, c_int, c_void};
use std::ops::Range;
use std::ptr::NonNull;

#[cfg(target_pointer_width = "32")]
pub(super) use libc::{
    Elf32_Ehdr as FileHeader, Elf32_Phdr as Segment, Elf32_Shdr as SectionHeader,
    Elf32_Sym as Symbol,
};
#[cfg(target_pointer_width = "64")]
pub(super) use libc::{
    Elf64_Ehdr as FileHeader, Elf64_Phdr as Segment, Elf64_Shdr as SectionHeader,
    Elf64_Sym as Symbol,
};

/// An executable or a shared library. The value is valid while the image stays loaded, which is
/// during `each`, or for good once the image is pinned.
#[derive(Clone, Copy)]
pub struct Image {
    base: usize,
    /// Empty for the executable.
    pub path: Text,
    segments: &'static [Segment],
}

/// Visits the loaded images, which cannot be unloaded meanwhile.
pub fn each(mut visit: impl FnMut(Image)) {
    each_until(&mut |image| {
        visit(image);
        false
    });
}

/// Like `each`, but stops once `is_done` returns true.
fn each_until(mut is_done: &mut dyn FnMut(Image) -> bool) {
    unsafe extern "C" fn callback(
        info: *mut dl_phdr_info,
        _: usize,
        is_done: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader describes a mapped image, and `is_done` is the reference passed below.
        unsafe {
            let info = &*info;
            c_int::from((*is_done.cast::<&mut dyn FnMut(Image) -> bool>())(Image {
                base: info.dlpi_addr as usize,
                path: Text::from_ptr(info.dlpi_name).unwrap_or(Text::new(c"")),
                segments: std::slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum.into()),
            }))
        }
    }
    assert_none_held();
    holding_off_forks(|| {
        // SAFETY: the callback's argument outlives the call.
        _ = unsafe { libc::dl_iterate_phdr(Some(callback), (&raw mut is_done).cast()) }
    });
}

/// How many images the process has unloaded so far.
pub fn unload_count() -> usize {
    unsafe extern "C" fn callback(info: *mut dl_phdr_info, _: usize, count: *mut c_void) -> c_int {
        // SAFETY: the loader describes an image, and `count` is the variable below.
        unsafe { *count.cast() = (*info).dlpi_subs as usize };
        1
    }
    let mut count = 0_usize;
    holding_off_forks(|| {
        // SAFETY: the callback's argument outlives the call.
        _ = unsafe { libc::dl_iterate_phdr(Some(callback), (&raw mut count).cast()) }
    });
    count
}

/// The image that maps `address`, which the caller is using and so keeps loaded.
pub fn containing(address: usize) -> Option<Image> {
    find(|image| image.contains(address))
}

/// The first image in the loader's list that is wanted.
fn find(wanted: impl Fn(&Image) -> bool) -> Option<Image> {
    let mut found = None;
    each_until(&mut |image| {
        found = Some(image).filter(&wanted);
        found.is_some()
    });
    found
}

impl Image {
    /// Where an address that the linker assigned lies in this process.
    pub(super) fn address_of(&self, linked: usize) -> usize {
        self.base.wrapping_add(linked)
    }

    /// The program headers, as the image's file has them.
    pub(super) fn segment_headers(&self) -> &'static [u8] {
        let headers = self.segments;
        // SAFETY: a program header holds only integers, with no padding.
        unsafe { std::slice::from_raw_parts(headers.as_ptr().cast(), size_of_val(headers)) }
    }

    fn ranges(&self, kind: u32) -> impl Iterator<Item = (&Segment, Range<usize>)> {
        self.segments.iter().filter(move |segment| segment.p_type == kind).map(|segment| {
            let start = self.address_of(segment.p_vaddr as usize);
            (segment, start..start + segment.p_memsz as usize)
        })
    }

    pub fn contains(&self, address: usize) -> bool {
        let linked = address.wrapping_sub(self.base);
        self.segments.iter().any(|segment| {
            segment.p_type == libc::PT_LOAD
                && linked.wrapping_sub(segment.p_vaddr as usize) < segment.p_memsz as usize
        })
    }

    pub fn is_read_only(&self, address: usize) -> bool {
        self.ranges(libc::PT_LOAD)
            .any(|(segment, range)| segment.p_flags & libc::PF_W == 0 && range.contains(&address))
    }

    /// The data that the loader makes read-only once it has relocated it.
    pub(super) fn protected_after_relocation(&self) -> Range<usize> {
        self.ranges(libc::PT_GNU_RELRO).next().map_or(0..0, |(_, range)| range)
    }

    /// The data that the file initializes and that stays writable after relocation.
    pub fn initialized_data(&self) -> Vec<Range<usize>> {
        let protected = self.protected_after_relocation();
        let writable = self.ranges(libc::PT_LOAD).filter(|it| it.0.p_flags & libc::PF_W != 0);
        let initialized = |(segment, Range { start, .. }): (&Segment, _)| {
            let end = start + segment.p_filesz as usize;
            if protected.contains(&start) { protected.end..end } else { start..end }
        };
        writable.map(initialized).collect()
    }

    /// The address of the image's ELF header.
    pub fn header(&self) -> usize {
        let first = self.ranges(libc::PT_LOAD).next();
        first.map_or(self.base, |(segment, range)| range.start - segment.p_offset as usize)
    }

    /// Where in the image's file the byte at `address` lies.
    pub fn file_offset(&self, address: usize) -> Option<usize> {
        let (segment, range) =
            self.ranges(libc::PT_LOAD).find(|(_, range)| range.contains(&address))?;
        Some(segment.p_offset as usize + address - range.start)
    }

    /// The contents of the image's note with this owner and type.
    pub fn note(&self, owner: &CStr, kind: u32) -> Option<&'static [u8]> {
        self.ranges(libc::PT_NOTE).find_map(|(segment, range)| {
            // SAFETY: a note segment lies within a read-only loaded one.
            let mut notes =
                unsafe { std::slice::from_raw_parts(range.start as *const u8, range.len()) };
            let padded = |size: usize| size.next_multiple_of((segment.p_align as usize).max(4));
            loop {
                let word = |at: usize| Some(u32::from_ne_bytes(*notes.get(at..)?.first_chunk()?));
                let (name_size, size) = (word(0)? as usize, word(4)? as usize);
                let start = padded(12 + name_size);
                if word(8)? == kind && notes.get(12..12 + name_size)? == owner.to_bytes_with_nul() {
                    return notes.get(start..start + size);
                }
                notes = notes.get(padded(start + size)..)?;
            }
        })
    }

    /// The addresses from the image's first loaded byte to its last.
    pub fn extent(&self) -> Range<usize> {
        let ranges = self.ranges(libc::PT_LOAD).map(|(_, range)| range);
        ranges.reduce(|all, next| all.start.min(next.start)..all.end.max(next.end)).unwrap_or(0..0)
    }

    /// The values of the dynamic section's entries that have this tag.
    pub(super) fn dynamic(&self, tag: usize) -> impl Iterator<Item = usize> {
        let entries = self.ranges(libc::PT_DYNAMIC).flat_map(|(_, range)| {
            let count = range.len() / size_of::<[usize; 2]>();
            // SAFETY: the dynamic segment is an array of tag and value pairs, fixed since loading.
            unsafe { std::slice::from_raw_parts(range.start as *const [usize; 2], count) }
        });
        let entries = entries.take_while(|entry| entry[0] != 0);
        entries.filter(move |entry| entry[0] == tag).map(|entry| entry[1])
    }

    /// Where the table that this dynamic tag names lies.
    pub(super) fn dynamic_table(&self, tag: usize) -> Option<usize> {
        let table = self.dynamic(tag).next()?;
        // The loader relocates the entry in place unless the segment is read-only.
        Some(if self.contains(table) { table } else { self.base + table })
    }

    /// The dynamic string table.
    pub(super) fn strings(&self) -> &'static [u8] {
        const STRING_TABLE: usize = 5;
        const STRING_TABLE_SIZE: usize = 10;
        let table = self.dynamic_table(STRING_TABLE).zip(self.dynamic(STRING_TABLE_SIZE).next());
        // SAFETY: the two entries describe the mapped string table.
        table.map_or(&[], |(table, size)| unsafe { std::slice::from_raw_parts(table as _, size) })
    }

    fn dynamic_names(&self, tag: usize) -> impl Iterator<Item = &'static [u8]> {
        let strings = self.strings();
        let name = move |offset: usize| CStr::from_bytes_until_nul(strings.get(offset..)?).ok();
        self.dynamic(tag).filter_map(name).map(CStr::to_bytes)
    }

    /// The names of the libraries that the image was linked to.
    pub fn needed(&self) -> impl Iterator<Item = &'static [u8]> {
        const NEEDED: usize = 1;
        self.dynamic_names(NEEDED)
    }

    /// The name by which other images are linked to this one.
    pub fn soname(&self) -> Option<&'static [u8]> {
        const SONAME: usize = 14;
        self.dynamic_names(SONAME).next()
    }

    /// Whether the image surely came with the program, so that nothing can unload it.
    /// `dlopen` appends to the loader's list, which already holds the loader itself.
    pub fn came_with_program(&self) -> bool {
        // SAFETY: the call has no preconditions.
        let loader = unsafe { libc::getauxval(libc::AT_BASE) } as usize;
        let first = find(|image| [self.base, loader].contains(&image.base));
        self.path.is(c"") || loader != 0 && first.is_some_and(|image| image.base == self.base)
    }

    /// The image's file.
    pub fn file(&self) -> Text {
        if self.path.is(c"") { executable() } else { self.path }
    }

    /// Keeps the image loaded for good.
    pub fn pin(&self) -> Option<Library> {
        Library::pin(self.path)
    }
}

/// A scope in which to look symbols up.
#[derive(Clone, Copy)]
pub struct Library(*mut c_void);

impl Library {
    /// The images that follow the runtime in the search order.
    pub const NEXT: Self = Self(libc::RTLD_NEXT);

    /// Keeps a library loaded for good, if it is loaded now.
    pub fn pin(path: Str) -> Option<Self> {
        assert_none_held();
        let mode = libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE;
        // SAFETY: the path is a C string, and nothing new is loaded.
        Some(Self(without_error(unsafe { libc::dlopen(path.as_ptr(), mode) })?.as_ptr()))
    }

    #[inline(never)]
    pub fn symbol(self, name: &CStr) -> Option<NonNull<c_void>> {
        assert_none_held();
        // SAFETY: the handle is a pseudo-handle or a pinned image's.
        without_error(unsafe { libc::dlsym(self.0, name.as_ptr()) })
    }
}

/// Takes the result of a call to the dynamic loader. If the call failed, this clears its message,
/// which the program would otherwise get from `dlerror` and take for a failure of its own.
fn without_error(result: *mut c_void) -> Option<NonNull<c_void>> {
    if result.is_null() {
        // SAFETY: the call has no preconditions.
        unsafe { libc::dlerror() };
    }
    NonNull::new(result)
}

/// An address within the image that a `dlopen` handle stands for.
///
/// # Safety
/// `handle` came from `dlopen` and is still open.
pub unsafe fn address_of_handle(handle: *mut c_void) -> usize {
    let mut link_map = std::ptr::null::<[usize; 3]>();
    // SAFETY: the caller's promise. A link map's third word points to its dynamic segment.
    unsafe {
        libc::dlinfo(handle, libc::RTLD_DI_LINKMAP, (&raw mut link_map).cast());
        link_map.as_ref().map_or(0, |link_map| link_map[2])
    }
}

/// The size of the exported symbol at `address`.
pub fn symbol_size(address: usize) -> Option<usize> {
    const SYMBOL_ENTRY: c_int = 1;
    assert_none_held();
    let mut info = std::mem::MaybeUninit::uninit();
    let mut symbol = std::ptr::null::<Symbol>();
    // SAFETY: `dladdr1` accepts any address, and leaves null or a symbol table entry.
    unsafe {
        libc::dladdr1(address as _, info.as_mut_ptr(), (&raw mut symbol).cast(), SYMBOL_ENTRY);
        symbol.as_ref().map(|symbol| symbol.st_size as usize)
    }
}

/// The path of the running executable.
fn executable() -> Text {
    use std::os::unix::ffi::OsStringExt;
    static PATH: once_cell::race::OnceBox<std::ffi::CString> = once_cell::race::OnceBox::new();
    Str::new(PATH.get_or_init(|| {
        let path = std::env::current_exe().unwrap_or_default().into_os_string();
        Box::new(std::ffi::CString::new(path.into_vec()).unwrap_or_default())
    }))
}
