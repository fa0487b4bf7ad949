//! SPIR-V emission for OpenCL and Vulkan.
