package asset

import (
	"fmt"
	"slices"
	"strings"
)

// IsStorageExtension reports whether an extension only changes how accessors are stored, which List undoes.
func IsStorageExtension(name string) bool {
	return name == "KHR_mesh_quantization" || name == "EXT_meshopt_compression" || name == "KHR_meshopt_compression"
}

// knownExtensions are the others that a file may require: each is read, is noted as not drawn, or changes only what the stage ignores.
var knownExtensions = strings.Fields(`
	KHR_draco_mesh_compression EXT_mesh_gpu_instancing
	KHR_animation_pointer KHR_node_visibility KHR_node_hoverability KHR_node_selectability KHR_interactivity KHR_xmp KHR_xmp_json_ld
	KHR_texture_transform KHR_texture_basisu EXT_texture_webp EXT_texture_avif MSFT_texture_dds
	KHR_lights_punctual EXT_lights_ies EXT_lights_image_based
	KHR_materials_anisotropy KHR_materials_clearcoat KHR_materials_diffuse_transmission KHR_materials_dispersion
	KHR_materials_emissive_strength KHR_materials_ior KHR_materials_iridescence KHR_materials_pbrSpecularGlossiness
	KHR_materials_sheen KHR_materials_specular KHR_materials_transmission KHR_materials_unlit KHR_materials_variants
	KHR_materials_volume EXT_materials_bump
	VRM VRMC_vrm VRMC_vrm_animation VRMC_materials_mtoon VRMC_springBone VRMC_node_constraint`)

func checkExtensions(root *Root) error {
	for _, name := range root.ExtensionsRequired {
		if !IsStorageExtension(name) && !slices.Contains(knownExtensions, name) {
			return fmt.Errorf("requires the extension %.80q, which Cueline cannot read; export the file again without it", name)
		}
	}
	return nil
}
