//! The Vulkan loader, and the hook through which tests hear the validation layer.

use std::ffi::{CStr, c_void};
use std::sync::{Mutex, OnceLock};

use ash::ext::debug_utils;
use ash::khr::portability_enumeration;
use ash::{Entry, vk};
use kopt_abi::{Error, Result};

use super::check;

/// With this variable set, Khronos's validation layer is switched on and whatever it reports is an error.
const VALIDATE: &str = "KOPT_VULKAN_VALIDATE";
const LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// What the validation layer has said and nobody has been told.
static COMPLAINTS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// The process's Vulkan instance. It is never destroyed: that unloads the drivers, whose threads and exit
/// handlers may still be needed.
pub(super) fn instance() -> Result<&'static ash::Instance> {
    static INSTANCE: OnceLock<Result<(Entry, ash::Instance)>> = OnceLock::new();
    INSTANCE.get_or_init(create).as_ref().map(|(_, instance)| instance).map_err(Error::clone)
}

fn create() -> Result<(Entry, ash::Instance)> {
    // SAFETY: the initializers of a Vulkan loader ask nothing of the process.
    let loader = unsafe { Entry::load() }.map_err(|error| {
        Error::unavailable(format!("no Vulkan loader: {error}; install `libvulkan1` and a driver"))
    })?;
    let validate = std::env::var_os(VALIDATE).is_some();
    let application =
        vk::ApplicationInfo::default().application_name(c"kopt").api_version(vk::API_VERSION_1_3);
    let layers = [LAYER.as_ptr()];
    let mut extensions = Vec::new();
    let mut info = vk::InstanceCreateInfo::default().application_info(&application);
    if validate {
        info = info.enabled_layer_names(&layers);
        extensions.push(debug_utils::NAME.as_ptr());
    }
    // SAFETY: it only asks the loader.
    let offered = unsafe { loader.enumerate_instance_extension_properties(None) }.unwrap_or_default();
    // Without this, the loader hides the drivers that are layered on another API, such as MoltenVK.
    if offered.iter().any(|it| it.extension_name_as_c_str() == Ok(portability_enumeration::NAME)) {
        info = info.flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
        extensions.push(portability_enumeration::NAME.as_ptr());
    }
    let info = info.enabled_extension_names(&extensions);
    // SAFETY: `info` borrows all that it points at.
    let api = match unsafe { loader.create_instance(&info, None) } {
        Err(vk::Result::ERROR_INCOMPATIBLE_DRIVER) => {
            Err(Error::unavailable("no Vulkan driver is installed"))
        }
        Err(vk::Result::ERROR_LAYER_NOT_PRESENT) => Err(Error::unavailable(format!(
            "{VALIDATE} is set, but Vulkan's validation layer cannot be loaded"
        ))),
        created => check(created, "create an instance"),
    }?;
    if validate {
        type Severity = vk::DebugUtilsMessageSeverityFlagsEXT;
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
            .pfn_user_callback(Some(note_complaint));
        // SAFETY: the extension is enabled, and the callback needs no user data.
        let listener =
            unsafe { debug_utils::Instance::new(&loader, &api).create_debug_utils_messenger(&info, None) };
        check(listener, "listen to the validation layer")?;
    }
    Ok((loader, api))
}

/// Fails if the validation layer has said anything since the last call.
pub(super) fn validation_verdict() -> Result<()> {
    let complaints = COMPLAINTS.lock().map(|mut all| std::mem::take(&mut *all)).unwrap_or_default();
    if complaints.is_empty() {
        return Ok(());
    }
    Err(Error::unavailable(format!("Vulkan's validation layer reports: {}", complaints.join("\n"))))
}

unsafe extern "system" fn note_complaint(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    _: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes data that is valid during the call.
    let message = unsafe { (*data).message_as_c_str() }.unwrap_or_default();
    if let Ok(mut all) = COMPLAINTS.lock() {
        all.push(message.to_string_lossy().into_owned());
    }
    vk::FALSE
}
